"""ReportLab and Pillow drawing: values in, bytes out. Internal to `companion`."""

__all__: list[str] = []
