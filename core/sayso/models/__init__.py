"""The model files, their fingerprint, ONNX, and CAM++ with its download."""
