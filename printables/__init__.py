"""ReportLab and Pillow drawing: values in, bytes out."""
