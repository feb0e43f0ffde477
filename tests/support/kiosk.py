"""What the kiosk's tests share."""

PASSPHRASE = "open the desk"


class Log:
    """A `KioskObserver` that keeps what it is told."""

    def __init__(self):
        self.prompts, self.visits, self.faults = [], [], []
        self.prompt, self.verdict, self.fault = self.prompts.append, self.visits.append, self.faults.append
