"""Chapter 8: thresholds and calibration."""
