"""The post for the players' chat."""

from generator.desk.sending import problems_of
from generator.desk.view import View
from generator.desk.workspace import MISTAKES
from generator.reading.read import read
from generator.reports.chat import chat_post
from generator.reports.replaying import brief
from generator.site.never_publish import refuse_forbidden


def page(view: View) -> dict[str, object]:
    try:
        # With the stories, since a stray marker in one may have been meant to hide its whole entry.
        campaign = read(view.campaign.root, view.campaign.today, cache=view.workspace.cache)
        post = chat_post(brief(campaign))
        refuse_forbidden(campaign, post)
    except MISTAKES as mistake:
        return {"post": "", "problems": problems_of(mistake)}
    return {"post": post, "problems": []}
