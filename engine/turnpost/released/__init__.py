"""Keeps programs working that import what an earlier release had. Nothing else uses it."""
