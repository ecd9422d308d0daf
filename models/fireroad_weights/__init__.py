"""The bundled ONNX models and their cards."""
