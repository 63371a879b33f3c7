version: 1
simulator: cip
extends: cip/standard
description: A Micro850, with no backplane, programs or Multiple Service, and 16 connections
device:
  family: micro800
  identity: { productName: 2080-LC50-48QWBS, productCode: 0x103, revision: "12.11" }
  path: ""
  forwardOpen: { max: 16, longestTimeout: 120s }
types:
  Limits: null
  Motor: null
tags:
  string_max: { type: string(82) }
  motor: null
  timer: null
  counter: null
  control: null
  program_int: null
