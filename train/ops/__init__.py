"""The two layers that have native kernels, on channels-last images with a size each."""
