#!/usr/bin/env bash
# Prints the Debian packages that hold a binary's shared libraries, so that the image keeps no list of its own.
set -euo pipefail

objdump -p "$1" | awk '$1 == "NEEDED" { print "*/lib/*-linux-*/" $2 }' | xargs dpkg-query --search | cut -d: -f1 | sort -u
