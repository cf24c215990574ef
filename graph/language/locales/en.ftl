### All that the bot says to customers, as plain text. A sentence says only what its variables back.

## Greetings

welcome = Hello, I'm Tellonce. Describe a problem here and I'll answer in its thread. I remember the problems you report and what was done about them, so you never have to tell your story twice. To see or erase that, use { $command } or ask me for your history. For a person, just ask for one.
greeting = Hello! Tell me what's wrong or what you need, and I'll help or find someone who can.
parting = If anything else comes up, just write here. I'm glad to help.
i-am-a-bot = I'm a bot, not a person. If you'd like a person, just say so and I'll get one.
removed = This message has been removed.

## Openings

sorry = { $product ->
    [none] Sorry about the trouble.
   *[other] Sorry about the trouble with your { $product }.
}
sorry-you-too = Sorry that you have it too.{ $reference ->
    [none] {""}
   *[other] {" "}It's being looked into as { $reference }, and I'm logging yours alongside.
}
sorry-frustrated = I'm really sorry. I can see how frustrating this is.
sorry-shaken = I'm sorry, that must be upsetting.
sorry-after-our-work = I'm sorry that something isn't right after our work on it.
partly-better = Thanks, it's good to know how far that got you.
sorry-unsettled = I'm sorry that this hasn't been put right.
sorry-keeps-happening = I'm sorry this keeps happening.
sorry-mix-up = Sorry for the mix-up. I'm treating this as a separate problem.
sorry-wrong-case = Sorry for the mix-up. I've moved your report to the right case.
sorry-no-answer = Sorry that didn't answer it. I'm passing it to a person.
cannot-answer = { $unsure ->
    [yes] The answer may be below, and I'm asking a person too, to be sure.
   *[no] I don't have an answer to that myself, so I'm passing it to a person.
}
condolence = I'm very sorry for your loss. I'll get a person to help you with this.
cannot-read = I can't read this language well enough to help, so I'm passing your message to a person.
needs-a-person = I'll get a person to help you with that.
work-not-found = I can't see that job from here, so I'm asking a person to check.
sorry-for-the-wait = I'm sorry that you've been kept waiting.
reference-not-found = I can't find { $reference } in my records, so I'm passing this to a person.
again = { $kind ->
    [status] Nothing has changed since I last wrote.
    [greeting] I'm still here.
   *[other] Got it.
}
thanks-for-asking = Thanks, I've got your request.
thanks-for-telling = Thanks for your message.
about-this = On “{ $words }”:
thanks-for-answering = Thank you.
of-course = Of course.

## A problem that is back

sorry-again = { $open ->
    [yes] I'm sorry this is still happening
   *[no] I'm sorry this has come back
}{ $frustrated ->
    [yes] , and I can see how frustrating that is.
   *[no] .
}
on-file = I have the earlier report on file{ $reference ->
    [none] {""}
   *[other] {" "}as { $reference }
}, so there's no need to go over it.
under-ticket = { $ticket ->
    [none] {""}
   *[other] {" "}({ $ticket })
}
recalled-reported = { $date ->
    [none] Earlier
   *[other] On { $date }
} you told us “{ $words }”{ under-ticket }.
recalled-colleague = { $date ->
    [none] Earlier
   *[other] On { $date }
} a colleague told us “{ $words }”{ under-ticket }.
colleague-reported = A colleague has already reported this.
recalled-tried = We suggested the fix for “{ $words }”.
recalled-outcome = Our note{ $date ->
    [none] {""}
   *[other] {" "}of { $date }
}{ under-ticket } says “{ $words }”.
ask-same-fault = Is it the same fault as before?

## Questions

ask-fault = What exactly happens when you try to use it?
ask-fault-again = What is the last thing you see or hear before it goes wrong, such as an error message?
ask-device-and-fault = Which device or service is it, and what is it doing?
ask-which-device = Which { $product } is it? The model or serial number will do.
ask-which-of = Which { $product } is it: { $others } or { $last }?
ask-which-case = I have more than one problem of yours on file. Which is it?
this-one = It is this problem.
button-something-else = Something else
choice-not-yours = Only the person who reported this can say which it is.
any-device = device
the-device = the { $name }

## Fixes

known-issue = This looks like a known issue: { $title }.
fix-is-above = The steps above, for “{ $title }”, may work for you too.
page-helps = This should help.
page-answers = Here's what we have on that.
page-answers-too = The same page says this.
may-help-meanwhile = This may help meanwhile:
source = Source:
source-page = page { $page }
did-it-answer = Did that answer it?
did-it-work = Did that fix it?
check-unclear = Thanks for the update.
steps-left = { $count ->
    [1] Leaving out what you've tried, there is one thing left to try:
   *[other] Leaving out what you've tried, here is what's left to try:
}
good-news = That sounds like good news.
glad-ticket = Glad to hear it. I've passed that on, so that { $reference } can be closed.
maybe-over = Thanks, that's good to know. I've passed it to whoever has { $reference }.
misread = I'm sorry, I misread you. I've said so on { $reference }, so that it can be closed if it isn't needed.
stood-down = Thanks for letting me know. I've passed that on, so that { $reference } can be closed.
check-in = Just checking in on the steps I sent.
glad = { $asked ->
    [yes] Glad that helped. If anything else comes up, just write here.
   *[no] Glad to hear that it's working. If it comes back, just say so: I'll remember.
}
button-worked = { $kind ->
    [answer] That answered it
   *[fix] That fixed it
}
button-failed = { $kind ->
    [answer] Ask a person
   *[fix] Still broken
}
fix-worked = This worked.
fix-failed = This didn't help.
fix-not-yours = Only the person who reported this can answer. If you have it too, say so here.
fix-answered = This has been answered already. If anything has changed, just write here.

## Tickets

ticket-opened = I've opened { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] {""}
}.
ticket-continued = I've added this to { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] , which is still open
}.
and-escalated = and escalated it{ $senior ->
    [yes] {" "}to a senior technician
   *[no] {""}
}
job-logged = Thank you. We've logged your job.
ticket-unassigned = Nobody has picked it up yet, so I've told the supervisors.
ticket-owner = { $owner } is looking after it.
relayed = I've passed your question on for an answer.
relayed-too = I've passed that on too.
relayed-as-well = I've passed your message on as well.
relayed-price = I've asked about the cost for you.
relayed-timing = I've asked about the timing for you.
relayed-request = I've passed that request on.
relayed-news = Thanks, I've passed that on.
relayed-call = I've asked for someone to call you.
relayed-come = I've asked for someone to come to you.
relayed-number = I have no number to give you, so I've asked for someone to call you. Do leave yours, if we may not have it.
relayed-person = Of course. I've asked for a person to get in touch with you.
relayed-visit = I've told the technician that you may be coming in. If you do, just mention your ticket's number.
relayed-closed = I've passed that to the person who looked after { $reference }, for an answer.
aim = The desk aims to answer by { $when }.
aim-today = The desk aims to answer by { $when } today{ $soon ->
    [yes] , so within the hour
   *[no] {""}
}.
aim-at-worst = I can't promise how soon that will be: the desk aims to answer by { $when } at the latest.
at-once = { $concern ->
    [made_it_worse] Not necessarily: nobody can tell until it has been looked at.
    [reference] { $reference } is only our number for your case. You don't need to do anything with it, though it helps to mention it if you ring or come in.
    [audience] Everyone in this channel can read this thread, and the ticket goes to the support team. For anything private, send me a direct message.
    [audience_dm] What you write here goes to the support team's technicians and supervisors. I don't repeat it to other customers or colleagues.
    [time_zone] I give times by the desk's clock, which may differ from yours: it says { $now } now.
    [receipt] All that you've written here, this included, is on { $reference }.
    [owner] One of our technicians has { $reference }, and is the person to ask for.
    [blame] Please don't blame yourself: it happens to many people, and you did right to tell us.
    [warn_others] It's worth letting others know about the problem.
    [warn_of_scam] Yes, please warn them not to open, answer or pay anything, but don't forward it to them.
    [use_it] Please don't use it until we've checked it.
    [irreversible] Please hold off until you've heard from us, as that may not be possible to undo.
    [workaround] Please hold off until you've heard from us: work often has to stay on work accounts and devices.
    [scammer] Don't answer them, ring them back or pay anything.
   *[files] I've noted that what is on it must not be lost.
}
prioritised = I've marked it as a priority.
alerted-manager = I've asked a supervisor to get in touch with you.
alerted-urgent = It's marked urgent, and I've alerted the people who handle this.
alerted-deadline = As it can't wait, I've marked it urgent, and asked a supervisor to get someone onto it now.
alerted-again = It's marked urgent, and a supervisor knows how little time there is.
alerted-overdue = You should have had an answer by now, so I've told a supervisor too.
withdrawn = { $reference ->
    [none] No problem, I've closed this.
   *[other] No problem, I've closed { $reference } as withdrawn.
} If you need it after all, just write here.
merged = Sorry for the mix-up. I've closed { $duplicate } as a duplicate, and it all goes on as { $reference }.
device-corrected = Thanks, I've corrected that: this is about your { $product }.
passed-on = { $news ->
    [yes] I've asked for an update for you.
   *[no] I've passed your message on.
}
noted = { $reference ->
    [none] Thank you, noted.
   *[other] Thank you, I've added that to { $reference }.
}
noted-as-well = I've added what you said to { $reference }.
noted-persists = I'm sorry that it's still not right. I've added that to { $reference }.
noted-unhappy = I'm sorry about that. I've added what you said to { $reference }.
noted-not-over = Thanks. I've told whoever has { $reference } that it isn't over, so it stays open.
noted-loss = I'm so sorry for your loss. I've added that to { $reference }, so that we know what is at stake.
noted-worse = I'm sorry that it has got worse. I've added that to { $reference }.
noted-thanks = That's kind of you, and I've passed it on.
noted-unsure = Thank you, I've passed that to the person who looked after { $reference }. If something still needs putting right, say so here and I'll open a ticket.
noted-closed = Thank you, I've passed that on.
noted-can-wait = Thanks, I've added that to { $reference }, and that there's no hurry.
person-will-follow-up = Thank you for your patience. A person will follow up with you on { $reference }.
desk-closed = We're closed just now, and reopen on { $when }.

## Where a ticket stands

state-open = { $reference } is open{ $review ->
    [yes] , and waiting for a supervisor
   *[no] {""}
}.
state-closed = { $reference } has been closed{ $outcome ->
    [fixed] {" "}as fixed
    [no_fault] {" "}with no fault found
    [withdrawn] {" "}as withdrawn
    [duplicate] {" "}as a duplicate
   *[other] {""}
}.
state-unassigned = Nobody has picked it up yet.
state-private = { $reference } is { $open ->
    [yes] open
   *[no] closed
}. For the details, ask me in a direct message.
state-joined = This was added to a colleague's ticket, { $reference }{ $open ->
    [yes] . For news of it, ask in the channel where it was raised.
   *[no] , and is now closed.
}
state-asking = There's no ticket yet, as I don't know what's wrong. What is it doing?
state-no-ticket = There's no ticket for this. If it's still not right, tell me and I'll open one.
state-not-found = I can't find a ticket for that. Tell me what's wrong and I'll look into it.
ticket-not-found = I can't find a ticket of yours with that number, so I've passed your question to the team.
tickets-open = You have { $count } open tickets:
open-here = { $count ->
    [0] There are no open tickets here.
    [1] There is one open ticket here:
   *[other] There are { $count } open tickets here:
}
open-here-latest = These are the latest { $count }.
cancel-which = To cancel one, tell me its number.
last-time-private = It's on file{ $reference ->
    [none] {""}
   *[other] {" "}as { $reference }
}. For the details, ask me in a direct message.
last-time-nothing = I have no record of earlier work on that.
stage = { $stage ->
    [waiting_device] We're waiting for the device to reach us.
    [waiting_parts] We're waiting for parts.
    [waiting_customer] We're waiting to hear from you.
    [waiting_acceptance] We're waiting for your answer to our quote.
    [waiting_colleague] We're waiting to hear from the person who raised it.
    [waiting_approval] We're waiting for approval.
   *[ready] It's ready to collect.
}

## News from staff

news-stage = An update on { $reference }: { stage }
news-carried-on = { $old } has been withdrawn, so your report carries on as { $reference }.
news-reopened = We've reopened { $reference }.
news-closed = { $reference } is now closed.
news-update = An update from our team:

## Quotes and approvals

go-ahead-ask = { $again ->
    [yes] A reminder, as we haven't had your answer.{" "}
   *[no] {""}
}{ $kind ->
    [price] Here is our quote for { $reference }:
   *[approval] Your approval is needed for { $reference }:
}
go-ahead-price = Price: { $price }
go-ahead-valid = Valid until: { $date }
go-ahead-for = Asked by { $asker }, for { $customer }.
go-ahead-how = Please answer with a button. No payment is taken here.
go-ahead-by-button = To accept or decline the quote, please use its buttons.
button-accept = Accept
button-decline = Decline
go-ahead-ended = { $status ->
    [accepted] Accepted by { $who }, { $when }.
    [declined] Declined by { $who }, { $when }.
    [expired] This has expired.
   *[withdrawn] This has been withdrawn.
}
go-ahead-not-yours = Only the person who was asked can answer this. Nothing has changed.
go-ahead-over = This has been answered or withdrawn, or has expired. Nothing has changed.
news-approval = An update on { $reference }: { $status ->
    [waiting] It needs approval, and we've asked for that.
    [accepted] It has been approved.
    [declined] It was not approved.
   *[expired] We asked for approval, and had no answer in time.
}

## Ratings

rating-ask = How was our help?
button-good = Good
button-bad = Not good
rating-thanks = { $verdict ->
    [good] Thank you for your rating.
   *[bad] I'm sorry that it wasn't good. I've told a supervisor. If something is still wrong, say so here.
}
rating-not-yours = Only the person who reported this can rate it.
rating-given = You've rated this already. If anything has changed, just write here.
news-second-look = We'd like to put this right, so we've opened { $reference }.

## Promises

news-promise = { $reference ->
    [none] { news-update }
   *[other] An update on { $reference }:
}
promise-given = Our team promised: “{ $words }” { $moved ->
    [yes] That is now due by { $when }.
   *[no] That is due by { $when }.
}
promise-passed = Our team promised: “{ $words }” That was due by { $when }. I'm sorry: that has passed, and I have no record that it was done.
promise-withdrawn = (the date that was given here is no longer on record)

## Known outages

outage-known = Sorry about that. We know of it, and I've added you to those affected.
outage-ongoing = It isn't over yet.
outage-what = The outage is “{ $what }”.
outage-will-tell = I'll tell you when it's over. If yours is a different problem, or you need a person, just say so.
outage-over = The outage that you reported is over. If it still isn't working for you, say so here and I'll open a ticket.

## Holds

safety-advice = { $danger ->
    [fire] Stop using it now, and keep everyone away from it and its fumes. If it is still smoking, hissing or burning, or anyone is hurt, get out, shut the door and call the emergency services at once. Do not move it or put water on it. If it has stopped, switch it off at the wall if that is safe, and don't charge it or turn it on again.
    [battery] Stop using it now: a damaged battery can catch fire. If it is safe to, switch it off, unplug it, and leave it on a hard surface away from people and anything that can burn. Do not charge, open or press on it, and don't post it or travel with it before we've spoken. If it hisses or smokes, or anyone is hurt, get clear and call the emergency services.
    [mains] Stop using it now. Switch it off at the wall or the fuse box before you touch it, then unplug it, and leave it and that socket unused until they have been checked. Anyone who has had a shock or a burn should get medical advice. If there is fire or smoke, get clear and call the emergency services.
    [cut] Stop using it now, and keep it where nobody can touch the sharp edge. Rinse and cover any cut, and get medical advice if it is deep, has something in it or keeps bleeding.
    [unnamed] Stop using it now, as it may not be safe. If you safely can, switch it off, unplug it, and leave it on a hard surface away from people and anything that can burn. Do not charge, open or press on it. If there is fire or smoke, or anyone is hurt, get clear and call the emergency services.
   *[other] Stop using it now. If anyone is hurt, or may have swallowed a battery or a part, call the emergency services at once, even if they seem well. If there is fire or smoke, get clear and call them too. Otherwise, if it is safe to, switch it off, unplug it, and leave it on a hard surface away from people and anything that can burn. Do not charge, open or press on it.
}
leak-advice = Keep the message that you sent, and don't write to the recipient again for now. Note who got it, when, and what was in it. If it was a link, turn its sharing off.
first-step = { $step ->
    [cut_off] Hold its power button down until it goes off, or unplug the router: either cuts them off.
    [leave_message] Don't click anything more in that message, reply to it or delete it.
    [false_warning] Warnings like that are scams. Don't ring its number, pay, or let anyone onto the device. Close the browser, or restart the device if it won't close. If anyone has rung already, tell me.
    [disconnect] Treat this as a scam. Disconnect the device from the network now, by unplugging the router if that's easiest, and leave it on. If they ring again, hang up.
    [if_stranger] If a stranger has been on the device, or files look locked or changed, disconnect from the network now and leave the device on.
    [ransom] Treat this as real. On every computer that shows it, disconnect from the network now, by cable and Wi-Fi, and leave it on. Don't pay, answer or delete anything.
    [if_file] If you opened a file, disconnect from the network and leave the device on.
    [deny_prompts] It's right to deny any sign-in prompt that you didn't start.
    [password] The password may be known, so change it now from a trusted device, and anywhere else it is used, and sign out of all other sessions.
    [if_password] If you typed a password, change it now from another device.
    [approved] Approving that prompt may have let someone in. Deny any more.
    [misused] Someone is probably using your account. Tell anyone who has had such a message not to open it.
    [sessions] As well as the new password, sign out of all other sessions.
    [bank] Please ring the bank now, on the number on the card, and tell them what has happened. If anyone rings you about it, hang up.
    [if_bank] If you gave card or bank details, or used your bank meanwhile, ring it now.
    [pass] Ask reception or security to cancel the pass too.
   *[lock_device] From another device, change your passwords now, starting with e-mail. If it has a find-my-device service, lock it from there. Don't try to get it back yourself, and tell the police if it was stolen.
}
first-aid = { $mishap ->
    [passcode] Please don't try any more codes or reset it: too many wrong ones can erase what is on it.
    [liquid] Switch it off, unplug it, and don't charge it or turn it on until someone has looked at it. Blot it and let it drain, with no heat and no rice.
   *[failing_drive] Please disconnect the drive and don't try it again, format it or run any tools on it: each attempt can lose more of what is on it.
}
first-aid-again = { $mishap ->
    [passcode] { first-aid }
    [liquid] Please don't risk it. Switch it off if it's on, and keep it off the charger and out of any rice until someone has looked at it.
   *[failing_drive] Please leave the drive disconnected, and don't try it again or format it.
}
safety-again = Stop using it until it has been checked, and keep it unplugged and away from anything that can burn. Don't wet, cool, press or pierce it. If it smokes, or anyone is hurt, get clear and call the emergency services.
safety-reminder = Please keep it off and unplugged, and don't use it, until someone has looked at it.
safety-surface = Please make sure that it is switched off, and on a hard surface away from anything that can burn.
safety-travel = Please don't travel with it until a technician has told you how. Until then, keep it off and unplugged, on a hard surface.
secret-advice = Your message seems to hold a password, key or card number. I've kept no copy of it. Please delete that message, and change the password or key, or tell your card's issuer.
held-ticket = { $urgent ->
    [yes] urgent ticket { $reference }
   *[no] { $reference }
}
held = This is logged as { held-ticket }. I've asked a supervisor to look at it personally.
held-already = I've added this to { held-ticket }, which is waiting for a supervisor.
reviewed = A supervisor has looked at this and escalated { $reference }.

## Buttons, dialogs and the prompt for a review

button-approve = Approve
button-reject = Reject
button-details = Details
button-close = Close
button-cancel = Cancel
button-previous = Previous
button-next = Next
only-staff = Only staff can do that. Nothing has changed.
only-supervisors = Only a supervisor can do that. Nothing has changed.
review-wanted = could you take a look at { $reference }?
review-taken = { $who ->
    [none] The team
   *[other] { $who }
} is handling this.

## A customer's Home

home-title = Your cases
home-empty = Nothing yet. If something is wrong, write to me in Messages or in a channel that I'm in.
home-page = Page { $page } of { $pages }
home-reported = Reported { $when }
home-no-ticket = { $state ->
    [confirmed] Solved: the fix worked.
    [unconfirmed] Closed, as we didn't hear whether the fix worked.
    [advised] We've suggested a fix. Did it work?
    [joined] It's part of a known outage. We'll tell you when that is over.
    [heard] We have your message.
   *[other] Closed.
}
words-removed = (its words were removed)

## What a customer can do, a line each

guide-title = What you can do
guide-customer =
    Describe a problem or ask a question, in Messages or in a channel that I'm in.
    Ask “any news?” to hear where a ticket stands, or tell me that you no longer need it.
    Ask for a person at any time.
    Accept or decline a quote, and rate our help, with the buttons that I send.
    Ask me for your history, to see, correct or erase what I remember. Members of this workspace can also type `{ $command }`.

## The history page

history-yours = Your history
history-about = { $words ->
    [none] {""}
   *[other] {" "}about “{ $words }”
}
history-cases = { $count ->
    [one] 1 case
   *[other] { $count } cases
}{ history-about }{ $pages ->
    [1] {""}
   *[other] {" "}· page { $page } of { $pages }
}
history-empty = Nothing is on record for you. If something goes wrong, tell me and I'll remember it.
history-no-match = I found nothing{ history-about }. Try other words, or leave them out to see everything.
history-unsure = The case records show nothing{ history-about }, but I can't check my memory just now.
history-memory-down = Memory is unavailable right now, so this comes from the case records alone, and a search matches exact words only.
history-records-down = The records are unavailable right now. Please try again in a minute.
history-own-only = Only staff can look at someone else's history. Leave the name out to see your own.
history-case = case
history-no-ticket = no ticket
history-joined = joined { $reference }
history-words-gone = What was said is no longer on record.
history-undated = undated
history-source = source
history-marked-wrong = (marked wrong)
history-kind = { $kind ->
    [reported] Said
    [tried] Suggested
    [outcome] Outcome
    [promised] Promised
   *[note] Staff note
}
history-state = { $status ->
    [open] open
   *[closed] closed
}{ $detail ->
    [waiting_device] , waiting for the device
    [waiting_parts] , waiting for parts
    [waiting_customer] , waiting for a reply
    [waiting_acceptance] , waiting for an answer to a quote
    [waiting_approval] , waiting for approval
    [ready] , ready to collect
    [fixed] , fixed
    [no_fault] , no fault found
   *[other] {""}
}
button-erase-history = Erase my history

## Changing a line of history

change-name = { $change ->
    [correct] Correct this
    [wrong] Mark as wrong
   *[forget] Forget this
}
change-effect = { $change ->
    [correct] Your words replace these, and I may repeat them wherever these were said.
    [wrong] It stays in the history, marked wrong. I won't repeat it or count it again.
   *[forget] It is deleted for good, and taken out of my messages that repeated it.
}
change-wording = It should say
change-wording-missing = Write what it should say, or cancel and choose Forget this.
change-submit = { $asks ->
    [yes] Ask a supervisor
   *[no] Confirm
}
protection = { $why ->
    [safety] a safety case
    [legal] a legal case
    [open] an open ticket
    [repair] a repair record
   *[none] what our team recorded
}
change-protected = This is part of { protection }, so a supervisor has to agree first.
change-done = Done. Thank you for putting it right.
change-asked = I've asked a supervisor, and I'll send you their answer in a direct message.

## Erasing, and its receipt

erasure-title = Erase for good?
erasure-effect = This erases all that I remember about you, and blanks my messages about it.
erasure-final = It cannot be undone.
erasure-exceptions = Open tickets, repair records and legal or safety cases go only once a supervisor agrees. If they don't, I'll tell you.
button-erase = Erase
receipt-title = Receipt
receipt-erased = Erased:
receipt-rows = { $table ->
    [cases] Cases
    [tickets] Tickets
    [entries] Lines of history
    [devices] Devices
    [inbox] Stored messages
    [replies] Stored replies
    [reviews] Reviews
    [checkpoints] Paused conversations
   *[category_examples] Learned examples
}: { $count }
receipt-memory = Memory: { $gone ->
    [yes] deleted.
   *[no] deletion is pending until memory is available again. None of it is used meanwhile.
}
receipt-posts = The bot's Slack messages to be blanked: { $count }.
receipt-kept = Kept until a supervisor agrees: { $count ->
    [one] 1 case
   *[other] { $count } cases
} with an open ticket, a repair, or a legal or safety matter.
receipt-newer = Kept, since it is newer than the request: { $count ->
    [one] 1 case
   *[other] { $count } cases
}.
receipt-nothing = No case has been erased.
erasure-approved = A supervisor has approved the erasure that you asked for.
receipt-beyond-reach = Beyond our reach: people's own Slack messages, backups and exports made earlier, help articles that staff have published, and whatever was sent to a model's provider.

## History, corrections and erasure

no-words = (a file, with no words)
the-fix-worked = The suggested fix worked.
button-my-history = My history
erasure-how = You can do that yourself. I've sent you your history in a direct message: press “Erase my history” there. Open tickets and repair records go once a supervisor agrees.
history-sent = I've sent you your history in a direct message.
not-on-record = This is no longer on record. Nothing has changed.
erasure-begun = I have your request. A receipt, which only you can see, will say what was erased and what was kept.
change-waiting = A change to this is already waiting for a supervisor.
change-approved = A supervisor has approved the change that you asked for, and it has been made.
change-rejected = A supervisor has looked at the change that you asked for, and that part of your history stays as it is. Write to me if you'd like to talk to a person about it.
