- id: bloodied-check
  name: Check the campaign
  description: Replays the log, and stops a commit that has errors.
  entry: bloodied check
  language: python
  pass_filenames: false
  always_run: true
