#!/usr/bin/env bash
# Has LibreOffice (libreoffice-calc-nogui) write this folder's workbooks from their sources. They are committed, so
# that the tests need no LibreOffice. Usage: make.sh PATH_OF_RIPOSTE
set -euo pipefail

riposte=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
convert() { soffice "-env:UserInstallation=file://$scratch/profile" --headless --convert-to xlsx "$@"; }

convert game.fods mistakes.fods

# Opened as a designer would: commas, double quotes, UTF-8, English, dates and percents detected, formulas run.
"$riposte" tables awkward.json "$scratch"
convert --infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true "$scratch/skills.csv"
mv skills.xlsx awkward.xlsx
