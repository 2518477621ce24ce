"""The workbench: a folder of scans whose ALTO and PAGE files are read in the background and corrected by people.

`folder` is the only way to the disk, and `listing` pairs its images with their files. The `collection` knows the state
of each page and saves it, and `background` reads, `search` indexes and `learning` adapts. `routes` calls them.
"""
