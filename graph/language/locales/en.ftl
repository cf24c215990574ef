### All that the bot says to customers, as plain text. A sentence says only what its variables back.

## Greetings

welcome = Hello, I'm Tellonce. Describe a problem here and I'll answer in its thread. I remember the problems you report and what was done about them, so you never have to tell your story twice. To see or erase that, use { $command } or ask me for your history. For a person, just ask for one.
greeting = Hello! Tell me what's wrong or what you need, and I'll help or find someone who can.
parting = If anything else comes up, just write here. I'm glad to help.
removed = This message has been removed.

## Openings

sorry = { $product ->
    [none] Sorry about the trouble.
   *[other] Sorry about the trouble with your { $product }.
}
sorry-frustrated = I'm really sorry. I can see how frustrating this is.
sorry-keeps-happening = I'm sorry this keeps happening.
sorry-mix-up = Sorry for the mix-up. I'm treating this as a separate problem.
thanks-for-asking = Thanks for asking.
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
any-device = device
the-device = the { $name }

## Fixes

known-issue = This looks like a known issue: { $title }.
did-it-work = Did that fix it?
check-in = Just checking in on the steps I sent.
glad = Glad to hear that it's working. If it comes back, just say so: I'll remember.
button-fixed = That fixed it
button-still-broken = Still broken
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
ticket-logged = Thank you. We've logged your job as { $reference }.
ticket-unassigned = Nobody has picked it up yet, so I've told the supervisors.
ticket-owner = { $owner } is looking after it.
passed-on = I've passed your message on.
noted = { $reference ->
    [none] Thank you, noted.
   *[other] Thank you, I've added that to { $reference }.
}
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
    [duplicate] {" "}as a duplicate
   *[other] {""}
}.
state-unassigned = Nobody has picked it up yet.
state-private = { $reference } is { $open ->
    [yes] open
   *[no] closed
}. For the details, ask me in a direct message.
state-asking = There's no ticket yet, as I don't know what's wrong. What is it doing?
state-no-ticket = There's no ticket for this. If it's still not right, tell me and I'll open one.
state-not-found = I can't find a ticket for that. Tell me what's wrong and I'll look into it.
stage = { $stage ->
    [waiting_device] We're waiting for the device to reach us.
    [waiting_parts] We're waiting for parts.
    [waiting_customer] We're waiting to hear from you.
   *[ready] It's ready to collect.
}

## News from staff

news-stage = An update on { $reference }: { stage }
news-reopened = We've reopened { $reference }.
news-closed = { $reference } is now closed.
news-update = An update from our team:

## Holds

safety-advice = Stop using it now. If anyone is hurt, or may have swallowed a battery or a part, call the emergency services at once, even if they seem well. If there is fire or smoke, get clear and call them too. Otherwise, if it is safe to, switch it off, unplug it, and leave it on a hard surface away from people and anything that can burn. Do not charge, open or press on it.
held-ticket = { $urgent ->
    [yes] urgent ticket { $reference }
   *[no] { $reference }
}
held = This is logged as { held-ticket }. I've asked a supervisor to look at it personally.
held-already = I've added this to { held-ticket }, which is waiting for a supervisor.
reviewed = A supervisor has looked at this and escalated { $reference }.

## History, corrections and erasure

no-words = (a file, with no words)
the-fix-worked = The suggested fix worked.
button-my-history = My history
history-sent = I've sent you your history in a direct message.
not-on-record = This is no longer on record. Nothing has changed.
erasure-begun = I'm erasing it now. The receipt follows in the conversation, where only you can see it.
change-waiting = A change to this is already waiting for a supervisor.
change-approved = A supervisor has approved the change that you asked for, and it has been made.
change-rejected = A supervisor has looked at the change that you asked for, and that part of your history stays as it is. Write to me if you'd like to talk to a person about it.
