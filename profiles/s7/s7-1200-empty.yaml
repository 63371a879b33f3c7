version: 1
simulator: s7
extends: s7/s7-1200
description: The same CPU as s7-1200 with no tags or DBs, to extend with your own
tags: null
