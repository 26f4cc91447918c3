import mailbox

import pytest

import themegraph
from tests.files import mbox, message
from themegraph.reading.formats import read_bytes

NEW = "The weir leaks, and the café below it floods."
OLD = "Salmon gather under the ladder in October."
HEADER = "From: Board <board@example.org>\nSent: 13 March 2024 09:00\nTo: Office\nSubject: Weir"


def prose(mail, outline):
    return [text for _, text in outline(read_bytes(bytes(mail), "a.eml"))]


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1", "iso-8859-15"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
def test_sender_subject_and_date_are_details(charset, cte):
    mail = message(NEW, "Écluse: a leak", charset=charset, cte=cte)
    document = read_bytes(bytes(mail), "a.eml")
    assert (document.text, document.title, document.date) == (NEW, "Écluse: a leak", "2024-03-14")
    assert document.metadata == {
        "sender": "office@example.org",
        "sender_name": "Pêche Office",
        "recipients": ["board@example.org"],
    }


@pytest.mark.parametrize(
    "rest",
    [
        f"On Wed, 13 Mar 2024 at 09:00, Board <\nboard@example.org> wrote:\n\n> {OLD}\n>> Older.",
        f"Am 13.03.24 um 09:00 schrieb Board:\n> {OLD}",
        f"-----Original Message-----\n{HEADER}\n\n{OLD}",
        f"Kind regards,\nThe Office\nRiver Trust | 0100 000\n\n________\n{HEADER}\n\n{OLD}",
        f"-- \nThe Office\n{OLD}",
        f"Sent from my phone\n\n> {OLD}",
    ],
)
def test_quoted_replies_and_signatures_are_asides(outline, rest):
    mail = message(f"{NEW}\n\n{rest}", "Re: Weir")
    assert prose(mail, outline) == [NEW]
    assert OLD in read_bytes(bytes(mail), "a.eml").text


def test_answers_between_quotes_and_after_thanks_are_prose(outline):
    body = f"> Does it leak?\n{NEW}\n\n> And the fish?\nThanks!\n\n{OLD}"
    assert prose(message(body), outline) == [NEW, OLD]


def test_what_is_forwarded_is_read(outline):
    body = f"{NEW}\n\n---------- Forwarded message ---------\n{HEADER}\n\n{OLD}"
    assert prose(message(body, "Fwd: Weir"), outline) == [NEW, OLD]


def test_html_is_read_where_the_plain_text_is_a_stub_and_attachments_are_named(outline):
    mail = message("See the HTML.")
    quote = f'<div class="gmail_attr">Board wrote:</div><blockquote>{OLD}</blockquote>'
    mail.add_alternative(f"<div>{NEW}</div><div>Best,<br>The Office</div>{quote}", "html")
    mail.add_attachment(b"%PDF-1.7", "application", "pdf", filename="plan.pdf")
    assert prose(mail, outline) == [NEW]
    assert "'plan.pdf'" in read_bytes(bytes(mail), "a.eml").warnings[0]


def test_a_message_in_an_mbox_keeps_its_id_as_the_box_changes(tmp_path):
    first, second = message(OLD), message(f"{NEW}\nFrom here it only gets worse.")
    (box := tmp_path / "in.mbox").write_bytes(mbox(first, second, first))
    _, before = themegraph.read(box)
    second["Status"] = "RO"
    box.write_bytes(mbox(second))
    assert themegraph.read(box) == [before]
    assert before.text.endswith("From here it only gets worse.")


def test_a_message_in_a_maildir_keeps_its_id_when_it_is_read(tmp_path):
    box = mailbox.Maildir(tmp_path / "mail")
    key = box.add(message(NEW))
    box.add_folder("Sent").add(message(OLD))
    (tmp_path / "mail/dovecot-uidlist").write_text("3 V1 N2")
    before = themegraph.read(tmp_path / "mail")
    (tmp_path / "mail/new" / key).rename(tmp_path / "mail/cur" / f"{key}:2,S")
    assert themegraph.read(tmp_path / "mail") == before
    assert [document.text for document in before] == [OLD, NEW]
