"""The files of content/: settings, the cast, the journal and what links can find."""
