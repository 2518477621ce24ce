"""Write a checkpoint as one self-describing ONNX file. Internal: use `htr-export`."""
