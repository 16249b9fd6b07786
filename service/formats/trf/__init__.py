"""FIDE's Tournament Report File: TRF16, JaVaFo's TRFx and TRF-2026."""
