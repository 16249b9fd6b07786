"""USEBIO, the XML in which clubs report results to their federation."""
