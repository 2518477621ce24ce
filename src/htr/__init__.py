"""Handwriting recognition with MDLSTM-CTC networks."""
