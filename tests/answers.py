"""Made-up answers to a shop's survey, by their subject."""

SUBJECTS = {
    "delivery": [
        "The delivery came a week late.",
        "My parcel is still not here, and the delivery date has passed.",
        "The courier left the parcel in the rain.",
        "Delivery took far longer than promised.",
        "The courier missed the delivery slot twice.",
        "Nobody could tell me when the parcel would arrive.",
        "Late delivery, and the parcel was crushed.",
        "The courier took my delivery to the wrong street.",
        "Tracking said the parcel was delivered, but no courier came.",
        "I stayed home for a delivery that never arrived.",
    ],
    "refund": [
        "I am still waiting for my refund.",
        "They refused to refund my money.",
        "The refund never reached my bank.",
        "I returned the shoes and got no money back.",
        "Only half of the price was refunded.",
        "Getting a refund needed five emails.",
        "I was given a voucher instead of a refund.",
        "Please send my money back to my bank.",
        "The refund for my return was refused.",
        "I want my money back, not a voucher.",
    ],
    "password": [
        "I cannot reset my password.",
        "The login page rejects my password.",
        "My account is locked after one wrong password.",
        "The password reset link has expired.",
        "I cannot log in to my account.",
        "Every login asks for a new password.",
        "The reset code for my account does not work.",
        "I forgot my password and am locked out.",
        "Login fails although the password is right.",
        "It keeps logging me out of my account.",
    ],
    "battery": [
        "The battery is flat after an hour.",
        "The battery will not charge.",
        "It gets hot when the battery is charging.",
        "Battery life is much shorter than advertised.",
        "The charger stopped powering the battery.",
        "The battery drains overnight.",
        "A full charge lasts half an hour.",
        "The battery swelled up in a month.",
        "I have to charge the battery three times a day.",
        "Power drains even when it is on the charger.",
    ],
}
ANSWERS = [text for texts in SUBJECTS.values() for text in texts]
STRAYS = ["Giraffes browse on acacia leaves.", "Bach wrote fugues for the organ.", "???"]
