<?xml version='1.0' encoding='UTF-8'?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15 http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15/pagecontent.xsd">
  <Metadata>
    <Creator>mdlstm-htr</Creator>
    <Created>2026-12-29T17:29:58+00:00</Created>
    <LastChange>2026-12-29T17:29:58+00:00</LastChange>
  </Metadata>
  <Page imageFilename="line.png" imageWidth="78" imageHeight="24">
    <ReadingOrder>
      <OrderedGroup id="page">
        <RegionRefIndexed index="0" regionRef="region_1"/>
      </OrderedGroup>
    </ReadingOrder>
    <TextRegion id="region_1" custom="readingOrder {index:0;}">
      <Coords points="0,0 78,0 78,24 0,24"/>
      <TextLine id="line_1" custom="readingOrder {index:0;} htr {origin:htr-model-d5d3dd471b1e;}">
        <Coords points="0,0 78,0 78,24 0,24"/>
        <Baseline points="0,17 78,17"/>
        <Word id="line_1_w1" custom="readingOrder {index:0;}">
          <Coords points="0,0 70,0 70,24 0,24"/>
          <TextEquiv conf="1.000">
            <Unicode>71141</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.999">
          <Unicode>71141</Unicode>
        </TextEquiv>
      </TextLine>
    </TextRegion>
  </Page>
</PcGts>
