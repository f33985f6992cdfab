"""Every sentence that a learner reads passes through here."""


def say(message: str, **values: object) -> str:
    return message.format(**values) if values else message
