"""`words`: a templates/messages.po to start from."""

from pathlib import Path

from babel.messages import Catalog

from generator.language.catalogue import OWN_FILE
from generator.language.extracting import entries_of
from generator.language.po_files import forms_of, shipped_wordings
from generator.language.regional import region_of
from generator.language.typing_in import without_region
from generator.problems import Refusal, Stopped
from generator.reading.content import icloud
from generator.reading.content.language import own_templates, phrases_with
from generator.reading.content.settings import SETTINGS_FILE, read_settings
from generator.reading.headers.names import Glossary
from generator.reading.headers.reader import Reader
from generator.terminal import say
from generator.writing.commit import Changed, commit, taking_turns

_HEADER = """\
# The site's own words. To change one, type yours between the quotes after its msgstr.
# Leave each msgid as it is. Lines that begin with # are only notes, so changing one does nothing.
# A phrase that you leave blank, or delete, stays as it is.
# Copy each placeholder, such as %(name)s, just as it is. Write %% for a per cent sign.
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: {plural_forms}\\n"

"""


def words(root: Path) -> None:
    exists = Refusal(f"{OWN_FILE} is there already, so nothing was written", "To start afresh, rename it first.")
    if icloud.is_evicted(root / OWN_FILE):
        raise exists
    reader = Reader(SETTINGS_FILE, Glossary(with_stories=False))
    configuration = read_settings(reader, root)
    if not configuration:
        raise Stopped(*reader.problems)
    language = configuration.settings.site_language or configuration.settings.language
    shipped = shipped_wordings(without_region(language))
    blank = Catalog(locale=region_of(language))
    phrases = phrases_with(own_templates(root))
    for key, message in phrases.items():
        # In a comment, so that a later release's corrections still reach whatever the DM leaves alone.
        present = [f"Now: {form}" for form in shipped[key].forms] if key in shipped else []
        comments = [*message.auto_comments, *present]
        forms = ("",) * blank.num_plurals if len(forms_of(message.id)) > 1 else ""
        blank.add(message.id, forms, message.locations, auto_comments=comments, context=message.context)
    header = _HEADER.format(language=language.replace("-", "_"), plural_forms=blank.plural_forms)
    try:
        with taking_turns(root):
            commit(root / OWN_FILE, None, (header + entries_of(blank)).encode())
    except Changed:
        raise exists from None
    say(f"Wrote {OWN_FILE}, with {len(phrases):,} phrases. Type your own wording after the msgstr of any of them.")
