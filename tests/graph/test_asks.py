import pytest

from graph.language.asks import MOST_ASKS, split_asks


@pytest.mark.parametrize(
    "text",
    [
        "",
        "my laptop won't connect to the printer",
        "the screen flickers and then goes black",
        "Hi team, my laptop is dead. The screen is black and the charger light is off. Thanks!",
        "The wifi is down and my laptop can't get online",
        "The wifi keeps dropping and Teams freezes",
        "Printer is jammed. I also tried restarting it. No luck.",
        "My phone won't charge, and it also won't turn on",
        "My laptop and my phone can't connect to the wifi",
        "Laptop died, can I borrow a spare laptop?",
        "I dropped my phone and the screen cracked",
        "My laptop won't start but my phone works fine",
        "VPN won't connect. I tried:\n- restarting\n- another network\n- reinstalling the client",
        "My laptop is playing up:\n- slow to boot\n- fan is loud\n- Excel freezes",
        "Thanks, but it still doesn't work",
        "That worked but it broke again",
        "Thanks, that fixed it!",
        "The dock is dead and the monitors have no signal",
        "Outlook keeps crashing, so I'm stuck using my phone",
        "My laptop is really slow and Excel keeps freezing. Can you help?",
        "Morning!\nThe till won't start.\nWe open at nine.\nCheers, Sam",
        "New starter on Monday needs:\n- laptop\n- monitor\n- headset",
        "My monitor flickers. By the way it's the one near the window.",
        "The printer is offline for Priya too",
        "1. Open Excel\n2. Click save\n3. It crashes",
        "The tablet won't charge. I need it for a demo as well.",
        "The screen is cracked on my phone. My phone also has a flickering screen",
        "I can't print from my laptop, the printer says offline",
        "My password expired and now Outlook won't open",
        "Hi, hope you're well. Can you help? My printer is jammed.",
        "My laptop won't charge. Do I need a new battery?",
        "The TV has no sound, and the soundbar isn't getting any audio either",
        "The laptop keeps crashing. Also, I'm not in the office tomorrow.",
    ],
)
def test_one_ask_is_left_whole(text):
    assert split_asks(text) == [text]


@pytest.mark.parametrize(
    "marked",
    [
        "«the wifi drops», and «the hinge is loose too»",
        "«the wifi drops» and «the hinge is loose»",
        "«Thanks.» «Still need Figma though»",
        "«That worked, thanks!» «Now the printer is jammed»",
        "«Thanks!» «I need to get Figma too»",
        "«Cheers», but «my mouse is still dead»",
        "«Hi all\n- laptop won't boot»\n- «printer is jammed»\n- «phone screen cracked\nThanks»",
        "«1) VPN is down» 2) «need a new mouse»",
        "«1. my monitor flickers»\n2. «I can't open Xero»",
        "«Three things:\n• toner for upstairs»\n• «Figma for Sam»\n• «wifi is slow»",
        "«laptop: won't charge», «printer: out of toner», «phone: cracked screen»",
        "«My laptop won't charge» and «the printer is jammed»",
        "«Outlook keeps crashing.» «Also, can I get access to the finance drive?»",
        "«The scanner is dead.» «Separately, when are you open on Saturday?»",
        "«My headset crackles.» «Oh and the projector in room 2 has no picture»",
        "«VPN times out.» «Another thing: my keyboard is missing a key.»",
        "«My phone won't charge. I tried another cable.» «By the way, is my laptop ready?»",
        "«First, the till is frozen.» «Second, the card machine won't take payments.»",
        "«printer jammed»\n«wifi down»\n«need a new monitor»",
        "«My laptop is slow.» «It also has a cracked screen.»",
        "«The printer is jammed» and «Outlook won't open»",
        "«My iPad won't turn on»; «my son's Xbox keeps overheating»",
        "«The TV has no picture», «the drone won't pair» and «my watch is cracked»",
        "«My mouse is broken.» «Could I get access to Jira?»",
        "«Teams keeps crashing» «also my monitor is flickering»",
        "«I forgot my password» and «the printer is out of paper»",
        "«Laptop screen is cracked» and «I can't log in to the VPN»",
        "«Can I get a Figma licence?» «Also the wifi is slow upstairs.»",
        "«The printer streaks.» «Also, when I undock, my laptop freezes.»",
        "«My laptop battery lasts an hour», and «my phone has a green line down the screen»",
        "«How much is a screen for an iPhone 12?» And «do you repair drones too?»",
        "«A couple of issues. The wifi is slow.» «The printer makes a grinding noise.»",
    ],
)
def test_separate_asks_are_split(marked):
    asks = [piece.partition("»")[0] for piece in marked.split("«")[1:]]
    assert split_asks(marked.replace("«", "").replace("»", "")) == asks


def test_the_last_ask_takes_whatever_is_over_the_limit():
    asks = split_asks("\n".join(f"- till {number} is frozen" for number in range(1000)))
    assert len(asks) == MOST_ASKS
    assert asks[-1].endswith("till 999 is frozen")


@pytest.mark.timeout(20)
@pytest.mark.parametrize("piece", ["a", ".", " ", "1 ", "also, ", "password is ", "not stolen "])
def test_a_huge_message_is_read_quickly(piece):
    split_asks(piece * (100_000 // len(piece)))
