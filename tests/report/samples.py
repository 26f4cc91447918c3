"""A document that would do harm, or come out wrong, in a page that took it for HTML."""

ODD_ID = "notes/50% <b>sure?#1 é.txt"
MARKUP_TITLE = '</title><img src=x onerror="document.title=\'run\'"> Otters & "bread"'
MARKUP_TEXT = """\
🦦🦦 The otter hunts eels in the river. <script>document.title = 'run'</script> A hungry otter \
follows the eels upstream at night. The river gives the otter shelter under its banks. Young \
otters learn to catch eels in the shallow river. An otter marks the river stones with its scent. \
Clean water brings eels and otters back to a river.

The baker kneads the dough before dawn 🥖. <b>Good dough needs flour &amp; water.</b> The oven \
must be hot when the baker loads the dough. Steam in the oven gives the bread its crust. A baker \
taps the bread to hear whether the oven has done its work. The bread cools while the baker mixes \
more dough for the oven.
"""
