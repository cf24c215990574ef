### German. Model-translated from en.ftl, and not checked by a native speaker.

## Greetings

greeting = Hallo! Sagen Sie mir, was nicht geht oder was Sie brauchen. Ich helfe Ihnen oder finde jemanden, der es kann.
parting = Wenn noch etwas ist, schreiben Sie einfach hier. Ich helfe gern.

## Openings

sorry = { $product ->
    [none] Die Umstände tun mir leid.
   *[other] Der Ärger mit Ihrem Gerät tut mir leid.
}
sorry-you-too = Es tut mir leid, dass es auch Sie betrifft.{ $reference ->
    [none] {""}
   *[other] {" "}Es wird unter { $reference } bearbeitet, und ich erfasse Ihre Meldung dazu.
}
sorry-frustrated = Das tut mir wirklich leid. Ich verstehe, wie ärgerlich das ist.
sorry-shaken = Das tut mir leid, das ist sicher belastend.
sorry-after-our-work = Es tut mir leid, dass nach unserer Arbeit etwas nicht stimmt.
partly-better = Danke, gut zu wissen, wie weit das geholfen hat.
sorry-unsettled = Es tut mir leid, dass das nicht erledigt ist.
sorry-keeps-happening = Es tut mir leid, dass das immer wieder passiert.
sorry-mix-up = Entschuldigen Sie die Verwechslung. Ich behandle das als eigenes Problem.
sorry-wrong-case = Entschuldigen Sie die Verwechslung. Ich habe Ihre Meldung dem richtigen Fall zugeordnet.
sorry-no-answer = Schade, dass das Ihre Frage nicht beantwortet hat. Ich gebe sie an einen Menschen weiter.
cannot-answer = { $unsure ->
    [yes] Das Passendste, was ich finde, steht unten. Falls etwas offen bleibt, frage ich auch einen Menschen.
   *[no] Darauf habe ich selbst keine Antwort, deshalb gebe ich es an einen Menschen weiter.
}
condolence = Mein herzliches Beileid. Ich hole jemanden, der Ihnen dabei hilft.
cannot-read = Ich verstehe Deutsch nicht gut genug, um zu helfen, deshalb gebe ich Ihre Nachricht an einen Menschen weiter.
reference-not-found = Ich finde { $reference } nicht in meinen Unterlagen, deshalb gebe ich das an einen Menschen weiter.
again = { $kind ->
    [status] Seit meiner letzten Nachricht hat sich nichts geändert.
    [greeting] Ich bin noch da.
   *[other] Das habe ich auch notiert.
}
thanks-for-asking = Danke, Ihre Anfrage ist angekommen.
thanks-for-telling = Danke für Ihre Nachricht.
about-this = Zu „{ $words }“:
thanks-for-answering = Danke.
of-course = Selbstverständlich.

## A problem that is back

sorry-again = { $open ->
    [yes] Es tut mir leid, dass das immer noch auftritt
   *[no] Es tut mir leid, dass das wieder auftritt
}{ $frustrated ->
    [yes] , und ich verstehe, wie ärgerlich das ist.
   *[no] .
}
on-file = Die frühere Meldung liegt mir{ $reference ->
    [none] {""}
   *[other] {" "}als { $reference }
} vor, Sie müssen sie also nicht wiederholen.
under-ticket = { $ticket ->
    [none] {""}
   *[other] {" "}({ $ticket })
}
recalled-reported = { $date ->
    [none] Zuvor
   *[other] Am { $date }
} schrieben Sie uns „{ $words }“{ under-ticket }.
recalled-colleague = { $date ->
    [none] Zuvor
   *[other] Am { $date }
} schrieb uns jemand aus Ihrem Team „{ $words }“{ under-ticket }.
colleague-reported = Jemand aus Ihrem Team hat das bereits gemeldet.
recalled-tried = Wir haben die Lösung für „{ $words }“ vorgeschlagen.
recalled-outcome = In unserer Notiz{ $date ->
    [none] {""}
   *[other] {" "}vom { $date }
}{ under-ticket } steht „{ $words }“.
ask-same-fault = Ist es derselbe Fehler wie zuvor?

## Questions

ask-fault = Was genau passiert, wenn Sie es benutzen wollen?
ask-fault-again = Was sehen oder hören Sie zuletzt, bevor der Fehler auftritt, etwa eine Fehlermeldung?
ask-device-and-fault = Um welches Gerät oder welchen Dienst geht es, und was passiert?
ask-which-device = Um welches geht es ({ $product })? Das Modell oder die Seriennummer genügt.
ask-which-of = Um welches geht es ({ $product }): { $others } oder { $last }?
ask-which-case = Mir liegt mehr als ein Problem von Ihnen vor. Um welches geht es?
button-something-else = Etwas anderes
any-device = Gerät
the-device = { $name }

## Fixes

known-issue = Das sieht nach einem bekannten Problem aus: { $title }.
page-helps = Das sollte helfen.
page-answers = Dazu haben wir Folgendes.
page-answers-too = Dieselbe Seite beantwortet auch das.
may-help-meanwhile = Das hilft vielleicht in der Zwischenzeit:
source = Quelle:
source-page = Seite { $page }
did-it-answer = Ist Ihre Frage damit beantwortet?
did-it-work = Hat das den Fehler behoben?
check-unclear = Ich möchte sicher sein, wie es jetzt steht.
steps-left = { $count ->
    [1] Neben dem, was Sie schon versucht haben, bleibt noch eines:
   *[other] Neben dem, was Sie schon versucht haben, bleibt noch Folgendes:
}
good-news = Das klingt nach einer guten Nachricht.
glad-ticket = Das freut mich. Ich habe es weitergegeben, damit { $reference } geschlossen werden kann.
maybe-over = Danke, gut zu wissen. Ich habe es an die Person weitergegeben, die { $reference } betreut.
misread = Entschuldigung, ich habe Sie missverstanden. Ich habe das in { $reference } vermerkt, damit der Vorgang geschlossen werden kann, falls er unnötig ist.
stood-down = Danke für die Nachricht. Ich habe es weitergegeben, damit { $reference } geschlossen werden kann.
check-in = Ich wollte kurz nach den Schritten fragen, die ich geschickt habe.
glad = { $asked ->
    [yes] Schön, dass das geholfen hat. Wenn noch etwas ist, schreiben Sie einfach hier.
   *[no] Schön, dass es funktioniert. Falls es wieder auftritt, sagen Sie Bescheid: Ich merke es mir.
}
button-worked = { $kind ->
    [answer] Frage beantwortet
   *[fix] Das hat geholfen
}
button-failed = { $kind ->
    [answer] Einen Menschen fragen
   *[fix] Geht immer noch nicht
}
fix-worked = Das hat funktioniert.
fix-failed = Das hat nicht geholfen.

## Tickets

ticket-opened = Ich habe { $reference } angelegt{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] {""}
}.
ticket-continued = Ich habe das zu { $reference } hinzugefügt{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] , das noch offen ist
}.
and-escalated = und es{ $senior ->
    [yes] {" "}an eine erfahrene Fachkraft
   *[no] {""}
} eskaliert
job-logged = Vielen Dank. Wir haben Ihren Auftrag erfasst.
ticket-unassigned = Noch hat es niemand übernommen, deshalb habe ich die Teamleitung informiert.
ticket-owner = { $owner } kümmert sich darum.
relayed = Das sollte sich ein Mensch ansehen, deshalb habe ich es weitergegeben.
relayed-too = Das habe ich auch weitergegeben.
relayed-as-well = Ihre Nachricht habe ich außerdem weitergegeben.
relayed-price = Ich habe für Sie nach den Kosten gefragt.
relayed-timing = Ich habe für Sie nach dem Termin gefragt.
relayed-request = Ich habe diese Bitte weitergegeben.
relayed-news = Danke, ich habe das weitergegeben.
relayed-call = Ich habe um einen Rückruf für Sie gebeten.
relayed-come = Ich habe darum gebeten, dass jemand zu Ihnen kommt.
relayed-number = Eine Nummer kann ich Ihnen nicht nennen, deshalb habe ich um einen Rückruf gebeten. Hinterlassen Sie gern Ihre, falls wir sie nicht haben.
relayed-person = Natürlich. Ich habe darum gebeten, dass Ihnen ein Mensch schreibt.
relayed-visit = Ich habe der Technik gesagt, dass Sie vorbeikommen möchten. Nennen Sie dann einfach die Nummer Ihres Vorgangs.
relayed-closed = Ich habe das zur Beantwortung an die Person weitergegeben, die { $reference } betreut hat.
aim = Das Team möchte bis { $when } antworten.
aim-today = Das Team möchte heute bis { $when } antworten{ $soon ->
    [yes] , also innerhalb einer Stunde
   *[no] {""}
}.
aim-at-worst = Wie bald das sein wird, kann ich nicht versprechen: Das Team möchte spätestens bis { $when } antworten.
at-once = { $concern ->
    [made_it_worse] Nicht unbedingt: Das lässt sich erst sagen, wenn es jemand geprüft hat.
    [reference] { $reference } ist nur unsere Nummer für Ihren Fall. Sie müssen nichts damit tun, können sie aber nennen, wenn Sie anrufen oder vorbeikommen.
    [audience] Alle in diesem Kanal können diesen Thread lesen, und der Vorgang geht an das Support-Team. Vertrauliches schicken Sie mir bitte als Direktnachricht.
    [audience_dm] Was Sie hier schreiben, geht an die Technik und die Leitung des Support-Teams. Anderen Kunden oder Kollegen gebe ich es nicht weiter.
    [time_zone] Meine Zeitangaben folgen der Uhr des Teams, und dort ist es jetzt { $now }.
    [receipt] Alles, was Sie hier geschrieben haben, auch dies, steht in { $reference }.
    [owner] Fragen Sie nach der Person, die { $reference } betreut.
    [blame] Bitte machen Sie sich keine Vorwürfe: Es war richtig, uns Bescheid zu geben.
    [warn_others] Es ist sinnvoll, andere über das Problem zu informieren.
    [warn_of_scam] Ja, bitte warnen Sie sie davor, etwas zu öffnen, zu beantworten oder zu zahlen, aber leiten Sie es nicht weiter.
    [use_it] Bitte benutzen Sie es nicht, bis wir es geprüft haben.
    [irreversible] Bitte warten Sie damit, bis Sie von uns hören, denn das lässt sich vielleicht nicht rückgängig machen.
    [workaround] Bitte warten Sie damit, bis Sie von uns hören: Dienstliches muss oft auf dienstlichen Konten und Geräten bleiben.
    [scammer] Antworten Sie nicht, rufen Sie nicht zurück und zahlen Sie nichts.
   *[files] Ich habe vermerkt, dass die Daten darauf nicht verloren gehen dürfen.
}
prioritised = Ich habe es vorrangig eingestuft.
alerted-manager = Ich habe die Teamleitung gebeten, sich bei Ihnen zu melden.
alerted-urgent = Es ist als dringend markiert, und ich habe die Zuständigen alarmiert.
alerted-deadline = Da es nicht warten kann, habe ich es als dringend markiert und die Teamleitung gebeten, sofort jemanden darauf anzusetzen.
alerted-again = Es ist als dringend markiert, und die Teamleitung weiß, wie knapp die Zeit ist.
alerted-overdue = Sie hätten längst eine Antwort haben sollen. Deshalb habe ich auch die Teamleitung informiert.
withdrawn = { $reference ->
    [none] Kein Problem, ich habe das geschlossen.
   *[other] Kein Problem, ich habe { $reference } als zurückgezogen geschlossen.
} Falls Sie es doch brauchen, schreiben Sie einfach hier.
merged = Entschuldigen Sie die Verwechslung. Ich habe { $duplicate } als Duplikat geschlossen, und alles läuft unter { $reference } weiter.
passed-on = { $news ->
    [yes] Ich habe für Sie nach dem Stand gefragt.
   *[no] Ich habe Ihre Nachricht weitergegeben.
}
noted = { $reference ->
    [none] Danke, ist notiert.
   *[other] Danke, ich habe das zu { $reference } hinzugefügt.
}
noted-as-well = Ich habe Ihre Angaben zu { $reference } hinzugefügt.
noted-persists = Es tut mir leid, dass es noch nicht in Ordnung ist. Ich habe das zu { $reference } hinzugefügt.
noted-unhappy = Das tut mir leid. Ich habe Ihre Worte zu { $reference } hinzugefügt.
noted-not-over = Danke. Ich habe zu { $reference } gemeldet, dass es nicht erledigt ist. Der Vorgang bleibt offen.
noted-loss = Mein herzliches Beileid. Ich habe das zu { $reference } hinzugefügt, damit wir wissen, worum es geht.
noted-worse = Es tut mir leid, dass es schlimmer geworden ist. Ich habe das zu { $reference } hinzugefügt.
noted-thanks = Das ist nett von Ihnen, ich habe es weitergegeben.
noted-unsure = Danke, ich habe das an die Person weitergegeben, die { $reference } betreut hat. Wenn noch etwas zu beheben ist, schreiben Sie es hier, und ich lege einen Vorgang an.
noted-closed = Danke, ich habe das weitergegeben.
noted-can-wait = Danke, ich habe das zu { $reference } hinzugefügt, auch dass es nicht eilt.
person-will-follow-up = Danke für Ihre Geduld. Jemand aus dem Team meldet sich bei Ihnen zu { $reference }.
desk-closed = Wir haben gerade geschlossen und öffnen wieder am { $when }.

## Where a ticket stands

state-open = { $reference } ist offen{ $review ->
    [yes] {" "}und wartet auf die Teamleitung
   *[no] {""}
}.
state-closed = { $reference } wurde{ $outcome ->
    [fixed] {" "}als behoben
    [no_fault] {" "}ohne gefundenen Fehler
    [withdrawn] {" "}als zurückgezogen
    [duplicate] {" "}als Duplikat
   *[other] {""}
} geschlossen.
state-unassigned = Noch hat es niemand übernommen.
state-private = { $reference } ist { $open ->
    [yes] offen
   *[no] geschlossen
}. Einzelheiten nenne ich Ihnen per Direktnachricht, wenn Sie mich dort fragen.
state-joined = Das wurde einem Ticket aus Ihrem Team hinzugefügt, { $reference }{ $open ->
    [yes] . Fragen Sie in dem Channel nach dem Stand, in dem es gemeldet wurde.
   *[no] , und ist jetzt abgeschlossen.
}
state-asking = Es gibt noch kein Ticket, weil ich den Fehler nicht kenne. Was passiert?
state-no-ticket = Dazu gibt es kein Ticket. Wenn es noch nicht stimmt, sagen Sie Bescheid, dann lege ich eines an.
state-not-found = Dazu finde ich kein Ticket. Sagen Sie mir, was nicht geht, dann sehe ich nach.
ticket-not-found = Ich finde kein Ticket von Ihnen mit dieser Nummer und habe Ihre Frage an das Team weitergegeben.
tickets-open = Sie haben { $count } offene Tickets:
open-here = { $count ->
    [0] Hier gibt es keine offenen Tickets.
    [1] Hier gibt es ein offenes Ticket:
   *[other] Hier gibt es { $count } offene Tickets:
}
open-here-latest = Dies sind die neuesten { $count }.
cancel-which = Um eines zu stornieren, nennen Sie mir seine Nummer.
last-time-private = Es liegt mir{ $reference ->
    [none] {""}
   *[other] {" "}als { $reference }
} vor. Einzelheiten nenne ich Ihnen per Direktnachricht, wenn Sie mich dort fragen.
last-time-nothing = Zu früheren Arbeiten daran liegt mir nichts vor.
stage = { $stage ->
    [waiting_device] Wir warten darauf, dass das Gerät bei uns eintrifft.
    [waiting_parts] Wir warten auf Ersatzteile.
    [waiting_customer] Wir warten auf Ihre Antwort.
    [waiting_acceptance] Wir warten auf Ihre Antwort auf unseren Kostenvoranschlag.
    [waiting_colleague] Wir warten auf die Antwort der Person, die es gemeldet hat.
    [waiting_approval] Wir warten auf eine Freigabe.
   *[ready] Es ist abholbereit.
}

## News from staff

news-stage = Neues zu { $reference }: { stage }
news-carried-on = { $old } wurde zurückgezogen, deshalb läuft Ihre Meldung als { $reference } weiter.
news-reopened = Wir haben { $reference } wieder geöffnet.
news-closed = { $reference } ist jetzt geschlossen.
news-update = Neues von unserem Team:

## Quotes and approvals

go-ahead-ask = { $again ->
    [yes] Eine Erinnerung, da uns Ihre Antwort noch fehlt.{" "}
   *[no] {""}
}{ $kind ->
    [price] Hier ist unser Kostenvoranschlag für { $reference }:
   *[approval] Für { $reference } wird Ihre Freigabe benötigt:
}
go-ahead-price = Preis: { $price }
go-ahead-valid = Gültig bis: { $date }
go-ahead-for = Angefragt von { $asker }, für { $customer }.
go-ahead-how = Bitte antworten Sie mit einer Schaltfläche. Hier wird keine Zahlung eingezogen.
go-ahead-by-button = Bitte nutzen Sie die Schaltflächen, um das Angebot anzunehmen oder abzulehnen.
button-accept = Annehmen
button-decline = Ablehnen
go-ahead-ended = { $status ->
    [accepted] Angenommen von { $who }, { $when }.
    [declined] Abgelehnt von { $who }, { $when }.
    [expired] Die Frist ist abgelaufen.
   *[withdrawn] Dies wurde zurückgezogen.
}
go-ahead-not-yours = Nur die gefragte Person kann hier antworten. Es wurde nichts geändert.
go-ahead-over = Dies wurde schon beantwortet oder zurückgezogen oder ist abgelaufen. Es wurde nichts geändert.
news-approval = Neues zu { $reference }: { $status ->
    [waiting] Es braucht eine Freigabe, und wir haben sie angefragt.
    [accepted] Es wurde freigegeben.
    [declined] Es wurde nicht freigegeben.
   *[expired] Wir haben um Freigabe gebeten und nicht rechtzeitig Antwort erhalten.
}

## Ratings

rating-ask = Wie war unsere Hilfe?
button-good = Gut
button-bad = Nicht gut
rating-thanks = { $verdict ->
    [good] Danke für Ihre Bewertung.
   *[bad] Es tut mir leid, dass es nicht gut war. Ich habe die Teamleitung informiert. Wenn noch etwas nicht stimmt, schreiben Sie es hier.
}
rating-not-yours = Nur wer das gemeldet hat, kann es bewerten.
rating-given = Sie haben das schon bewertet. Wenn sich etwas geändert hat, schreiben Sie einfach hier.
news-second-look = Wir möchten das in Ordnung bringen und haben { $reference } angelegt.

## Promises

news-promise = { $reference ->
    [none] { news-update }
   *[other] Neues zu { $reference }:
}
promise-given = Unser Team hat zugesagt: „{ $words }“ { $moved ->
    [yes] Der neue Termin ist { $when }.
   *[no] Der Termin ist { $when }.
}
promise-passed = Unser Team hat zugesagt: „{ $words }“ Der Termin war { $when }. Es tut mir leid: Er ist verstrichen, und mir liegt keine Erledigung vor.
promise-withdrawn = (der hier genannte Termin ist nicht mehr vermerkt)

## Known outages

outage-known = Das tut mir leid. Wir wissen davon, und ich habe Sie zu den Betroffenen hinzugefügt.
outage-ongoing = Sie ist noch nicht behoben.
outage-what = Die Störung ist „{ $what }“.
outage-will-tell = Ich sage Ihnen Bescheid, wenn sie behoben ist. Wenn Ihr Problem ein anderes ist oder Sie einen Menschen brauchen, sagen Sie es einfach.
outage-over = Die Störung, die Sie gemeldet haben, ist behoben. Wenn es bei Ihnen noch nicht funktioniert, schreiben Sie hier, dann lege ich ein Ticket an.

## Holds

safety-advice = { $danger ->
    [fire] Benutzen Sie das Gerät ab sofort nicht mehr, und halten Sie alle davon und von den Dämpfen fern. Wenn es noch raucht, zischt oder brennt oder jemand verletzt ist, gehen Sie hinaus, schließen Sie die Tür und rufen Sie sofort den Notruf. Nicht bewegen und nicht mit Wasser löschen. Wenn es aufgehört hat, trennen Sie es vom Strom, sofern das gefahrlos geht, und laden oder starten Sie es nicht wieder.
    [battery] Benutzen Sie das Gerät ab sofort nicht mehr: Ein beschädigter Akku kann sich entzünden. Wenn es gefahrlos möglich ist, schalten Sie es aus, ziehen Sie den Stecker und legen Sie es auf eine harte Fläche, fern von Menschen und allem Brennbaren. Nicht laden, nicht öffnen, nicht darauf drücken und vor einer Rücksprache mit uns nicht versenden oder transportieren. Wenn es zischt oder raucht oder jemand verletzt ist, bringen Sie sich in Sicherheit und rufen Sie den Notruf.
    [mains] Benutzen Sie das Gerät ab sofort nicht mehr. Schalten Sie den Strom am Sicherungskasten ab, bevor Sie es berühren, ziehen Sie dann den Stecker, und benutzen Sie Gerät und Steckdose erst nach einer Prüfung wieder. Wer einen Stromschlag oder eine Verbrennung erlitten hat, sollte ärztlichen Rat einholen. Bei Feuer oder Rauch bringen Sie sich in Sicherheit und rufen Sie den Notruf.
    [cut] Benutzen Sie das Gerät ab sofort nicht mehr, und bewahren Sie es so auf, dass niemand die scharfe Kante berührt. Spülen und bedecken Sie Schnittwunden, und holen Sie ärztlichen Rat ein, wenn eine tief ist, etwas darin steckt oder sie weiter blutet.
    [unnamed] Benutzen Sie das Gerät ab sofort nicht mehr, es ist womöglich nicht sicher. Wenn es gefahrlos geht: ausschalten, Stecker ziehen und auf eine harte Fläche legen, fern von Menschen und allem Brennbaren. Nicht laden, öffnen oder darauf drücken. Bei Feuer, Rauch oder Verletzten bringen Sie sich in Sicherheit und rufen den Notruf.
   *[other] Benutzen Sie das Gerät ab sofort nicht mehr. Wenn jemand verletzt ist oder eine Batterie oder ein Teil verschluckt haben könnte, rufen Sie sofort den Notruf, auch wenn es der Person gut zu gehen scheint. Bei Feuer oder Rauch bringen Sie sich in Sicherheit und rufen Sie ebenfalls den Notruf. Andernfalls, wenn es gefahrlos möglich ist: Schalten Sie es aus, ziehen Sie den Stecker und legen Sie es auf eine harte Fläche, fern von Menschen und allem Brennbaren. Nicht laden, nicht öffnen und nicht darauf drücken.
}
leak-advice = Bewahren Sie die gesendete Nachricht auf und schreiben Sie dem Empfänger vorerst nicht erneut. Notieren Sie, wer sie wann erhalten hat und was sie enthielt. War es ein Link, heben Sie die Freigabe auf.
first-step = { $step ->
    [cut_off] Halten Sie den Einschaltknopf gedrückt, bis es ausgeht, oder ziehen Sie den Stecker des Routers: Beides trennt die Verbindung.
    [leave_message] Klicken Sie in dieser Nachricht nichts mehr an, antworten Sie nicht und löschen Sie sie nicht.
    [false_warning] Solche Warnungen sind Betrug. Rufen Sie die Nummer nicht an, zahlen Sie nichts und lassen Sie niemanden auf das Gerät. Schließen Sie den Browser oder starten Sie das Gerät neu. Falls schon jemand angerufen hat, sagen Sie es mir.
    [disconnect] Gehen Sie von Betrug aus. Trennen Sie das Gerät jetzt vom Netzwerk und lassen Sie es eingeschaltet. Legen Sie auf, wenn wieder angerufen wird.
    [if_stranger] Wenn Fremde auf dem Gerät waren oder Dateien gesperrt oder verändert wirken, trennen Sie es jetzt vom Netzwerk und lassen Sie es eingeschaltet.
    [ransom] Nehmen Sie das ernst. Ziehen Sie an jedem betroffenen Computer das Netzwerkkabel ab oder schalten Sie das WLAN aus, und lassen Sie ihn eingeschaltet. Zahlen, antworten und löschen Sie nichts.
    [if_file] Wenn Sie eine Datei geöffnet haben, trennen Sie das Gerät vom Netzwerk und lassen Sie es eingeschaltet.
    [deny_prompts] Richtig ist, jede Anmeldeanfrage abzulehnen, die nicht von Ihnen stammt.
    [password] Ändern Sie Ihr Passwort von einem vertrauenswürdigen Gerät aus, auch überall sonst, wo Sie es verwenden, und melden Sie alle anderen Sitzungen ab.
    [if_password] Wenn Sie ein Passwort eingegeben haben, ändern Sie es jetzt von einem anderen Gerät aus.
    [approved] Mit dieser Bestätigung könnte jemand Zugang erhalten haben. Lehnen Sie weitere ab.
    [misused] Wahrscheinlich benutzt jemand Ihr Konto. Sagen Sie allen Empfängern, dass sie die Nachricht nicht öffnen sollen.
    [sessions] Melden Sie zusätzlich zum neuen Passwort alle anderen Sitzungen ab.
    [bank] Bitte rufen Sie jetzt Ihre Bank unter der Nummer auf Ihrer Karte an und schildern Sie, was geschehen ist. Wenn jemand Sie deswegen anruft, legen Sie auf.
    [if_bank] Wenn Sie Karten- oder Bankdaten angegeben oder währenddessen Ihr Online-Banking genutzt haben, rufen Sie jetzt Ihre Bank an.
    [pass] Lassen Sie auch den Ausweis am Empfang oder vom Sicherheitsdienst sperren.
   *[lock_device] Ändern Sie jetzt von einem anderen Gerät aus Ihre Passwörter, zuerst das für E-Mail. Wenn es einen Ortungsdienst hat, sperren Sie es darüber. Versuchen Sie nicht, es selbst zurückzuholen, und melden Sie einen Diebstahl der Polizei.
}
secret-advice = Ihre Nachricht scheint ein Passwort, einen Schlüssel oder eine Kartennummer zu enthalten. Ich habe keine Kopie behalten. Bitte löschen Sie die Nachricht und ändern Sie das Passwort oder den Schlüssel, oder informieren Sie Ihren Kartenaussteller.
held-ticket = { $urgent ->
    [yes] { $reference } (dringend)
   *[no] { $reference }
}
held = Das ist als { held-ticket } erfasst. Ich habe die Teamleitung gebeten, es sich persönlich anzusehen.
held-already = Ich habe das zu { held-ticket } hinzugefügt, das auf die Teamleitung wartet.
reviewed = Die Teamleitung hat sich das angesehen und { $reference } eskaliert.

## History, corrections and erasure

erasure-how = Das können Sie selbst tun. Ich habe Ihnen Ihren Verlauf per Direktnachricht geschickt: Drücken Sie dort „Erase my history“. Offene Tickets und Reparaturunterlagen werden gelöscht, sobald die Teamleitung zustimmt.
history-sent = Ich habe Ihnen Ihren Verlauf per Direktnachricht geschickt.

## Short notes within a conversation

i-am-a-bot = Ich bin ein Bot, kein Mensch. Wenn Sie einen Menschen möchten, sagen Sie es einfach, und ich hole jemanden.
needs-a-person = Ich hole jemanden, der Ihnen dabei hilft.
work-not-found = Diesen Auftrag kann ich hier nicht sehen, deshalb bitte ich einen Menschen nachzusehen.
sorry-for-the-wait = Es tut mir leid, dass Sie warten mussten.
fix-is-above = Die Schritte oben zu „{ $title }“ helfen vielleicht auch Ihnen.
device-corrected = Danke, ich habe das korrigiert. Es geht um dieses Gerät: { $product }.
first-aid = { $mishap ->
    [passcode] Bitte probieren Sie keine weiteren Codes und setzen Sie es nicht zurück: Zu viele falsche können den Inhalt löschen.
    [liquid] Schalten Sie es aus, ziehen Sie den Stecker, und laden oder starten Sie es nicht, bis jemand es geprüft hat. Tupfen Sie es ab und lassen Sie es abtropfen, ohne Wärme und ohne Reis.
   *[failing_drive] Bitte trennen Sie das Laufwerk, formatieren Sie es nicht, und versuchen Sie es nicht erneut, auch nicht mit Reparaturprogrammen: Bei jedem Versuch können weitere Daten verloren gehen.
}
first-aid-again = { $mishap ->
    [passcode] { first-aid }
    [liquid] Bitte lassen Sie es aus und laden Sie es nicht, bis es jemand geprüft hat. Reis und Wärme helfen nicht: An der Luft trocknet es am besten.
   *[failing_drive] Bitte lassen Sie das Laufwerk getrennt, und versuchen oder formatieren Sie es nicht.
}
safety-again = Bitte lassen Sie das Gerät vom Strom getrennt, benutzen Sie es nicht und halten Sie es von allem Brennbaren fern. Nicht nass machen, kühlen, drücken oder anstechen. Wenn es raucht oder jemand verletzt ist, bringen Sie sich in Sicherheit und rufen Sie den Notruf.
safety-reminder = Bitte benutzen und laden Sie es nicht, bis jemand es geprüft hat.
safety-surface = Bitte achten Sie darauf, dass es ausgeschaltet ist und auf einer harten Fläche liegt, fern von allem Brennbaren.
safety-travel = Bitte transportieren Sie es erst, wenn die Technik Ihnen gesagt hat, wie. Lassen Sie es bis dahin aus und vom Strom getrennt auf einer harten Fläche liegen.
