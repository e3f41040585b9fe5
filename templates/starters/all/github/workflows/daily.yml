# Rebuilds once a day, since recoveries, training and wages run on real time.
# GitHub can disable a scheduled workflow after 60 days without activity. In its own file, that never stops pages.yml.
name: Daily

on:
  schedule:
    - cron: "23 8 * * *"

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  pages:
    uses: ./.github/workflows/pages.yml
