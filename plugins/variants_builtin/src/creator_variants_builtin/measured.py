"""What the built-in variants share."""

from pathlib import Path

import creator_core as cc


class MeasuredVariant(cc.Variant):
    """Classic, with an outlook from this package's own measurements."""

    measurements = Path(__file__).with_name("measurements")
