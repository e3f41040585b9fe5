import subprocess


def git(folder, *words):
    command = [
        "git",
        "-c",
        "user.name=DM",
        "-c",
        "user.email=dm@dm.example",
        "-c",
        "commit.gpgsign=false",
        *map(str, words),
    ]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def with_remote(root):
    """Commit a campaign, and give it an empty bare repository as its origin."""
    remote = root.parent / "remote.git"
    git(root.parent, "init", "--bare", remote)
    for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Start"], ["remote", "add", "origin", remote]):
        git(root, *words)
    return remote
