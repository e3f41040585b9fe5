"""`publish`: the site alone, as a branch's only commit, so that a secret taken back leaves no history."""

import sys
from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from generator.build import Built, make
from generator.cache import Cache
from generator.commands.exposure import RECORD, Exposure, as_record, exposures, recorded_keys
from generator.commands.git import Git
from generator.disk_cache import DiskCache
from generator.output import Content, write
from generator.problems import Problem, Refusal, Stopped, Where
from generator.reading.content.settings import SETTINGS_FILE
from generator.reports.results import RESULTS
from generator.scratch import scratch_folder
from generator.terminal import progress, report, say
from generator.words import counted

TRAILER = "Published-by: bloodied"
LARGEST_FILE = 100 * 2**20  # Bytes. GitHub turns away a push that holds a larger one.


def publish(
    root: Path, remote: str, branch: str, yes: bool, if_newest: bool, any_size: bool, today: date | None
) -> None:
    cache = Cache(DiskCache(root, writes=True))
    with cache.workers as workers, progress() as show:
        built = make(root, today, cache=cache, progress=show)
        files = built.site.draw_and_index(show, workers)
    built.tidy_disk_cache()
    report(root, built.warnings)
    ref = f"refs/heads/{branch}"
    with scratch_folder() as temporary:
        git = Git(root, temporary / "index")
        site = temporary / "site"
        git("rev-parse", "--git-dir")
        if remote.startswith("-") or not git("check-ref-format", "--normalize", ref, may_fail=True):
            raise Refusal(f'"{remote}" and "{branch}" are not a remote and a branch', "Check --remote and --branch.")
        # A remote can fetch from one place and push to several others. Each is checked before any is replaced.
        addresses = git("remote", "get-url", "--push", "--all", remote, may_fail=True).splitlines()
        # A path is the shell's, though git would read it from the top of the repository.
        addresses = addresses or [str(Path(remote).resolve()) if Path(remote).exists() else remote]
        tips = {address: _tip_to_replace(git, remote, address, branch) for address in addresses}
        if not any_size:
            _refuse_large_files(built, files)
        write(root, site, files)
        exposed = exposures(built)
        (site / RECORD).write_bytes(as_record(exposed))
        new = {exposure for tip in tips.values() for exposure in _new_to(git, tip, exposed)}
        _confirm(sorted(new), ask=not yes)
        if built.is_outdated:
            raise Refusal("a file has changed since the site was built, so nothing was pushed", "Publish again.")
        # Asked after the tips are read, so that a newer site which goes out from now on breaks the push's lease.
        if if_newest and not _is_newest(git):
            say("Your branch on origin is not at this commit, so nothing was pushed.")
            return
        remarks = _first_remarks(git, built, next(iter(tips.values())))
        message = f"The site as of {built.campaign.today}\n\n{TRAILER}\n"
        pushed = False
        for address, old in tips.items():
            tree = _tree(git, site, root / "site" / "CNAME", old)
            if not old or git("log", "--format=%T", old) != tree:
                commit = git("commit-tree", "--no-gpg-sign", tree, stdin=message)
                lease = f"--force-with-lease={ref}:{old}"
                git("push", "--no-follow-tags", lease, "--", address, f"{commit}:{ref}")
                pushed = True
    for line in (*remarks, *built.remarks):
        say(line)
    if not pushed:
        say(f"{branch} on {remote} already has these {built.summary}.")
        return
    say(f"Published {built.summary}, to {branch} on {remote}.")
    if url := built.campaign.settings.url:
        say(f"The host should soon show it at {url}")


def _refuse_large_files(built: Built, files: Mapping[str, Content]) -> None:
    """Raises Stopped, with an error at the source of each file that GitHub would turn away."""
    sources = built.rendered.links.results.attachments | built.rendered.theme_files
    problems = []
    for address, content in files.items():
        size = len(content) if isinstance(content, bytes) else content.size
        if size > LARGEST_FILE:
            where = Where(sources.get(address, address), 0)
            message = f"this file has {size:,} bytes, and GitHub takes none past 100 MiB ({LARGEST_FILE:,})"
            remedy = "Make it smaller, or keep it elsewhere and link to it. If your host takes it, add --any-size."
            problems.append(Problem("error", where, message, remedy))
    if problems:
        raise Stopped(*problems)


def _is_newest(git: Git) -> bool:
    """Whether the commit that is checked out is the tip of the same branch on origin. Raises Refusal on no branch."""
    ref = git("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    if not ref:
        raise Refusal("--if-newest needs a branch, and none is checked out", "Check out the campaign's branch.")
    return _heads(git, "origin").get(ref) == git("rev-parse", "HEAD")


def _heads(git: Git, address: str) -> dict[str, str]:
    """The commit at the tip of each of a remote's branches, by the branch's full name."""
    listing = git("ls-remote", "--heads", "--", address)
    return {name: commit for commit, name in map(str.split, listing.splitlines())}


def _new_to(git: Git, tip: str, exposed: list[Exposure]) -> list[Exposure]:
    """Those of a site's sources that are not yet on a branch. `tip` is empty if there is no branch."""
    if not tip:
        return exposed
    keys = recorded_keys(git("cat-file", "blob", f"{tip}:{RECORD}", may_fail=True))
    if keys is not None:
        return [exposure for exposure in exposed if exposure.key not in keys]
    # Earlier releases kept no record.
    paths = set(git("ls-tree", "-r", "-z", "--full-tree", "--name-only", tip).split("\0")) - {""}
    return [exposure for exposure in exposed if exposure.path not in paths or not _shows(git, tip, exposure)]


def _shows(git: Git, tip: str, exposure: Exposure) -> bool:
    if not exposure.signs:
        return True
    text = git("cat-file", "blob", f"{tip}:{exposure.path}")
    return all(sign in text for sign in exposure.signs)


def _confirm(new: list[Exposure], *, ask: bool) -> None:
    """The last defence needs no marker: the DM sees the name of each file before it first goes out."""
    if not new:
        return
    say("\n  ".join([f"{counted(len(new), 'file')} would be public for the first time:", *map(str, new)]))
    if ask and sys.stdin.isatty() and not click.confirm("Publish?", err=True):
        raise Refusal("nothing was pushed", "Hide what should stay private, and publish again.")


def _first_remarks(git: Git, built: Built, tip: str) -> list[str]:
    """Those that are news beside the site at `tip`, which is empty if there is none."""
    if not tip:
        return built.first_remarks(b"", had_feed=False)
    before = git("cat-file", "blob", f"{tip}:{RESULTS}", may_fail=True)
    feed = git("rev-parse", "--verify", "--quiet", f"{tip}:feed.xml", may_fail=True)
    return built.first_remarks(before.encode(), had_feed=bool(feed))


def _tip_to_replace(git: Git, remote: str, address: str, branch: str) -> str:
    """Empty if the branch isn't there yet."""
    heads = _heads(git, address)
    if old := heads.pop(f"refs/heads/{branch}", ""):
        git("fetch", "--no-tags", "--no-write-fetch-head", "--", address, f"refs/heads/{branch}")
        _refuse_foreign_branch(git, old, branch)
    if _holds_sources(git, remote, list(heads.values())):
        message = f"{remote} also holds the campaign's sources, secrets and all"
        remedy = "If that repository is public, so are they. Make it private, and publish to another with --remote."
        report(git.root, [Problem("warning", Where("", 0), message, remedy)])
    return old


def _refuse_foreign_branch(git: Git, tip: str, branch: str) -> None:
    """A branch is ours if we made its first commit, and nothing but the host's CNAME has changed since."""
    first, *others = git("rev-list", "--max-parents=0", tip).split()
    ours = not others and TRAILER in git("log", "-1", "--format=%B", first).splitlines()
    if not ours or set(git("log", "-m", "--format=", "--name-only", "--no-relative", f"{first}..{tip}").split()) - {
        "CNAME"
    }:
        raise Refusal(
            f"the branch {branch} holds work that `publish` did not put there, and replacing it would lose that",
            "Choose another with --branch, or delete that one yourself.",
        )


def _holds_sources(git: Git, remote: str, heads: list[str]) -> bool:
    tracked = git("for-each-ref", "--format=%(objectname)", f"refs/remotes/{remote}/", may_fail=True).split()
    commits = {*heads, *tracked} if heads else ()
    return any(
        git("rev-parse", "--verify", "--quiet", f"{commit}:./{SETTINGS_FILE}", may_fail=True) for commit in commits
    )


def _tree(git: Git, site: Path, cname: Path, old: str) -> str:
    files = {
        p.relative_to(site).as_posix(): p for p in site.rglob("*") if p.is_file() and not p.name.startswith(".bloodied")
    }
    files |= {"CNAME": cname} if cname.is_file() else {}
    paths = "".join(f"{path}\n" for path in files.values())
    blobs = dict(
        zip(files, git("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=paths).split(), strict=True)
    )
    if old and (domain := git("rev-parse", "--verify", "--quiet", f"{old}:CNAME", may_fail=True)):
        blobs.setdefault("CNAME", domain)
    git("read-tree", "--empty")
    git("update-index", "-z", "--index-info", stdin="".join(f"100644 {blob}\t{name}\0" for name, blob in blobs.items()))
    return git("write-tree")
