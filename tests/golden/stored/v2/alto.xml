<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v4# http://www.loc.gov/standards/alto/v4/alto-4-2.xsd">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>line.png</fileName>
    </sourceImageInformation>
  </Description>
  <Layout>
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="78" HEIGHT="24">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="78" HEIGHT="24">
        <TextBlock ID="region_1" HPOS="0" VPOS="0" WIDTH="78" HEIGHT="24">
          <Shape>
            <Polygon POINTS="0 0 78 0 78 24 0 24"/>
          </Shape>
          <TextLine ID="line_1" HPOS="0" VPOS="0" WIDTH="78" HEIGHT="24" BASELINE="0 17 78 17">
            <Shape>
              <Polygon POINTS="0 0 78 0 78 24 0 24"/>
            </Shape>
            <String CONTENT="71141" HPOS="0" VPOS="0" WIDTH="70" HEIGHT="24" WC="1.000" ID="line_1.htr-model-d5d3dd471b1e"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
