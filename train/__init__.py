"""Train MDLSTM-CTC networks in PyTorch."""
