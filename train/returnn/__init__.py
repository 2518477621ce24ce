"""The configs and checkpoints of RETURNN's Theano-era MDLSTM recipe. docs/returnn.md says what carries over."""
