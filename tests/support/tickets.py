"""Model-written support tickets. Those of one subject share hardly a word."""

import pandas as pd

SUBJECTS = {
    "login": (
        "I forgot my password|Cannot sign in to my account|My login keeps failing"
        "|How do I reset my passcode?|Locked out after three attempts"
        "|The site rejects my username|Two-factor authentication blocks my access"
        "|Need new credentials to log on|It says wrong password every time"
        "|Unable to authenticate on the portal|I can't remember my user ID and PIN"
        "|The sign-in page refuses me"
    ),
    "delivery": (
        "My parcel has not arrived|Where is the package?|The courier never showed up"
        "|Shipping is taking three weeks|Tracking says delivered but nothing came"
        "|When will the shipment get here?|The postman left it at the wrong address"
        "|Still waiting for my delivery|The box was lost in transit"
        "|Has it been dispatched yet?|FedEx missed the drop-off again|My mail is delayed"
    ),
    "billing": (
        "I was charged twice|Please refund my money|The invoice amount is too high"
        "|There is an extra fee on my bill|Why did you take two payments?"
        "|I want to be reimbursed|You overcharged my credit card|The price billed is wrong"
        "|An unexpected charge is on my statement|Give me my cash back"
        "|I paid more than was quoted|Double debit from my bank"
    ),
    "power": (
        "The battery drains in an hour|My laptop will not power on|The device overheats"
        "|It shuts down when unplugged|The power adapter sparks|Battery life is terrible"
        "|The phone dies at fifty percent|It gets very hot when plugged in"
        "|The tablet runs out of energy fast|The battery is swollen"
        "|My computer turns itself off|No power comes through the USB cable"
    ),
}


def tickets():
    rows = [(text, subject) for subject, texts in SUBJECTS.items() for text in texts.split("|")]
    return pd.DataFrame(rows, columns=["body", "subject"])
