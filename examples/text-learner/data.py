"""Made-up support tickets, so that the example needs no download. Put your own texts here."""

import random

THINGS = {
    "billing": "invoice, receipt, refund, card payment, subscription, discount, tax form, direct "
    "debit, price, voucher, annual plan, bank transfer, credit note, late fee, statement",
    "delivery": "parcel, courier, tracking number, pickup point, package, shipping label, driver, "
    "customs form, time slot, pallet, return box, postcode, depot, doorstep photo, van",
    "account": "password, login, username, security code, profile, email address, passkey, "
    "recovery link, avatar, privacy setting, session, invitation, team role, nickname, captcha",
}
OPENINGS = "Hello,", "Hi there,", "Good morning.", "Sorry to bother you, but", "Urgent:"
TROUBLES = "is wrong", "is missing", "has changed", "does not work", "looks odd", "never came"
ENDINGS = "Please help.", "Thanks!", "What now?", "Can you check?", "This is the second time."


def tickets():
    """600 texts, and the topic of each."""
    draw, texts, topics = random.Random(0), [], []
    for _ in range(600):
        (topic,) = draw.choices(list(THINGS), weights=(5, 3, 2))
        things = THINGS[topic].split(", ")
        (thing,) = draw.choices(things, weights=[1 / rank for rank in range(1, len(things) + 1)])
        opening, trouble, ending = map(draw.choice, (OPENINGS, TROUBLES, ENDINGS))
        texts.append(f"{opening} my {thing} {trouble}. {ending}")
        topics.append(topic)
    return texts, topics
