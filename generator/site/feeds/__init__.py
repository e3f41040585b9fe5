"""What other programs subscribe to: Atom, iCalendar and the sitemap."""
