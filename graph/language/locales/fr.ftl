### French. Model-translated from en.ftl, and not checked by a native speaker.

## Greetings

greeting = Bonjour ! Dites-moi ce qui ne va pas ou ce qu'il vous faut : je vous aiderai ou je trouverai quelqu'un qui le peut.
parting = S'il y a autre chose, écrivez ici. Je vous aiderai avec plaisir.

## Openings

sorry = { $product ->
    [none] Désolé pour ce désagrément.
   *[other] Désolé pour ce souci avec votre appareil.
}
sorry-you-too = Je regrette que cela vous touche aussi.{ $reference ->
    [none] {""}
   *[other] {" "}C'est en cours sous { $reference }, et j'enregistre votre cas à côté.
}
sorry-frustrated = Je suis vraiment désolé. Je comprends à quel point c'est pénible.
sorry-shaken = Je suis désolé, ce doit être éprouvant.
sorry-after-our-work = Je regrette que quelque chose n'aille pas après notre intervention.
partly-better = Merci, il est bon de savoir jusqu'où cela a aidé.
sorry-unsettled = Je regrette que cela n'ait pas été réglé.
sorry-keeps-happening = Je suis désolé que cela se répète.
sorry-mix-up = Désolé pour la confusion. Je traite ceci comme un problème distinct.
sorry-wrong-case = Désolé pour la confusion. J'ai déplacé votre signalement dans le bon dossier.
sorry-no-answer = Désolé que cela n'ait pas répondu à votre question. Je la transmets à une personne.
cannot-answer = { $unsure ->
    [yes] Ce que je trouve de plus proche est ci-dessous. S'il reste un doute, je pose aussi la question à une personne.
   *[no] Je n'ai pas la réponse moi-même, je transmets donc à une personne.
}
condolence = Toutes mes condoléances. Je fais appel à quelqu'un pour vous aider.
cannot-read = Je ne comprends pas assez bien le français pour vous aider, je transmets donc votre message à une personne.
reference-not-found = Je ne trouve pas { $reference } dans mes dossiers, je transmets donc ceci à une personne.
again = { $kind ->
    [status] Rien n'a changé depuis mon dernier message.
    [greeting] Je suis toujours là.
   *[other] C'est noté aussi.
}
thanks-for-asking = Merci, j'ai bien reçu votre demande.
thanks-for-telling = Merci pour votre message.
about-this = Pour « { $words } » :
thanks-for-answering = Merci.
of-course = Bien sûr.

## A problem that is back

sorry-again = { $open ->
    [yes] Je suis désolé que cela continue
   *[no] Je suis désolé que cela soit revenu
}{ $frustrated ->
    [yes] , et je comprends à quel point c'est pénible.
   *[no] .
}
on-file = J'ai le signalement précédent{ $reference ->
    [none] {""}
   *[other] {" "}sous la référence { $reference }
}, inutile donc de tout répéter.
under-ticket = { $ticket ->
    [none] {""}
   *[other] {" "}({ $ticket })
}
recalled-reported = { $date ->
    [none] Précédemment
   *[other] Le { $date }
}, vous nous avez dit « { $words } »{ under-ticket }.
recalled-colleague = { $date ->
    [none] Précédemment
   *[other] Le { $date }
}, quelqu'un de votre équipe nous a dit « { $words } »{ under-ticket }.
colleague-reported = Quelqu'un de votre équipe l'a déjà signalé.
recalled-tried = Nous avons proposé la solution pour « { $words } ».
recalled-outcome = Notre note{ $date ->
    [none] {""}
   *[other] {" "}du { $date }
}{ under-ticket } indique « { $words } ».
ask-same-fault = Est-ce la même panne qu'avant ?

## Questions

ask-fault = Que se passe-t-il exactement quand vous essayez de l'utiliser ?
ask-fault-again = Que voyez-vous ou entendez-vous juste avant la panne, par exemple un message d'erreur ?
ask-device-and-fault = De quel appareil ou service s'agit-il, et que se passe-t-il ?
ask-which-device = Duquel s'agit-il ({ $product }) ? Le modèle ou le numéro de série suffit.
ask-which-of = Duquel s'agit-il ({ $product }) : { $others } ou { $last } ?
ask-which-case = J'ai plusieurs problèmes à votre nom. Duquel s'agit-il ?
button-something-else = Autre chose
any-device = appareil
the-device = { $name }

## Fixes

known-issue = Cela ressemble à un problème connu : { $title }.
page-helps = Ceci devrait vous aider.
page-answers = Voici ce que nous avons à ce sujet.
page-answers-too = La même page y répond aussi.
may-help-meanwhile = En attendant, ceci peut vous aider :
source = Source :
source-page = page { $page }
did-it-answer = Cela répond-il à votre question ?
did-it-work = Le problème est-il résolu ?
check-unclear = Je voudrais être sûr de savoir où vous en êtes.
steps-left = { $count ->
    [1] En dehors de ce que vous avez essayé, il reste une chose à tenter :
   *[other] En dehors de ce que vous avez essayé, voici ce qu'il reste à tenter :
}
good-news = Voilà qui ressemble à une bonne nouvelle.
glad-ticket = Tant mieux. Je l'ai transmis pour que { $reference } puisse être clos.
maybe-over = Merci, c'est bon à savoir. Je l'ai transmis à la personne qui s'occupe de { $reference }.
misread = Pardon, je vous ai mal compris. Je l'ai indiqué dans { $reference }, pour qu'il soit clos s'il est inutile.
stood-down = Merci de me prévenir. Je l'ai transmis pour que { $reference } puisse être clos.
check-in = Je reviens vers vous au sujet des étapes que j'ai envoyées.
glad = { $asked ->
    [yes] Ravi que cela vous ait aidé. S'il y a autre chose, écrivez ici.
   *[no] Ravi que cela fonctionne. Si cela revient, dites-le-moi : je m'en souviendrai.
}
button-worked = { $kind ->
    [answer] J'ai ma réponse
   *[fix] C'est résolu
}
button-failed = { $kind ->
    [answer] Demander à une personne
   *[fix] Toujours en panne
}
fix-worked = Cela a fonctionné.
fix-failed = Cela n'a pas aidé.

## Tickets

ticket-opened = J'ai ouvert { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] {""}
}.
ticket-continued = J'ai ajouté ceci à { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] , qui est toujours ouvert
}.
and-escalated = et je l'ai fait remonter{ $senior ->
    [yes] {" "}à un technicien expérimenté
   *[no] {""}
}
job-logged = Merci. Nous avons enregistré votre demande.
ticket-unassigned = Personne ne l'a encore pris en charge, j'ai donc prévenu les responsables.
ticket-owner = { $owner } s'en occupe.
relayed = C'est à une personne d'y répondre, je l'ai donc transmis.
relayed-too = J'ai transmis cela aussi.
relayed-as-well = J'ai aussi transmis votre message.
relayed-price = J'ai posé la question du coût pour vous.
relayed-timing = J'ai posé la question du délai pour vous.
relayed-request = J'ai transmis cette demande.
relayed-news = Merci, je l'ai transmis.
relayed-call = J'ai demandé que quelqu'un vous appelle.
relayed-come = J'ai demandé que quelqu'un vienne vous voir.
relayed-number = Je n'ai pas de numéro à vous donner, j'ai donc demandé qu'on vous appelle. Laissez le vôtre, si nous ne l'avons pas.
relayed-person = Bien sûr. J'ai demandé qu'une personne vous écrive.
relayed-visit = J'ai prévenu le technicien que vous souhaitez passer. Si vous venez, citez simplement le numéro de votre ticket.
relayed-closed = Je l'ai transmis pour réponse à la personne qui s'est occupée de { $reference }.
aim = L'équipe compte répondre d'ici le { $when }.
aim-today = L'équipe compte répondre aujourd'hui avant { $when }{ $soon ->
    [yes] , soit d'ici une heure
   *[no] {""}
}.
aim-at-worst = Je ne peux pas promettre quand : l'équipe compte répondre au plus tard à { $when }.
at-once = { $concern ->
    [made_it_worse] Pas forcément : on ne le saura qu'après l'avoir examiné.
    [reference] { $reference } n'est que notre numéro pour votre dossier. Vous n'avez rien à en faire, mais citez-le si vous appelez ou passez nous voir.
    [audience] Tous les membres de ce canal peuvent lire ce fil, et le ticket va à l'équipe d'assistance. Pour ce qui est privé, écrivez-moi en message direct.
    [audience_dm] Ce que vous écrivez ici va aux techniciens et aux responsables de l'assistance. Je ne le répète pas à d'autres clients ou collègues.
    [time_zone] Mes heures sont celles de l'équipe, pour qui il est maintenant { $now }.
    [receipt] Tout ce que vous avez écrit ici, y compris ce message, figure dans { $reference }.
    [owner] Demandez le technicien qui s'occupe de { $reference }.
    [blame] Ne vous en voulez pas : cela arrive à beaucoup de gens, et vous avez bien fait de nous prévenir.
    [warn_others] Il est utile de prévenir les autres du problème.
    [warn_of_scam] Oui, prévenez-les de ne rien ouvrir, répondre ni payer, mais ne le leur transférez pas.
    [use_it] Ne l'utilisez pas avant que nous l'ayons vérifié.
    [irreversible] Attendez d'avoir de nos nouvelles, car ce pourrait être irréversible.
    [workaround] Attendez d'avoir de nos nouvelles : le travail doit souvent rester sur les comptes et appareils professionnels.
    [scammer] Ne leur répondez pas, ne les rappelez pas et ne payez rien.
   *[files] J'ai noté que ce qu'il contient ne doit pas être perdu.
}
prioritised = Je l'ai mis en priorité.
alerted-manager = J'ai demandé à un responsable de vous contacter.
alerted-urgent = C'est marqué comme urgent, et j'ai alerté les personnes concernées.
alerted-deadline = Comme cela ne peut pas attendre, je l'ai marqué comme urgent et j'ai demandé à un responsable d'y mettre quelqu'un tout de suite.
alerted-again = C'est marqué comme urgent, et un responsable sait que le temps presse.
alerted-overdue = Vous auriez déjà dû recevoir une réponse, j'ai donc aussi prévenu un responsable.
withdrawn = { $reference ->
    [none] Pas de problème, j'ai clos la demande.
   *[other] Pas de problème, j'ai clos { $reference } comme retiré.
} Si vous en avez finalement besoin, écrivez ici.
merged = Désolé pour la confusion. J'ai clos { $duplicate } comme doublon, et tout continue sous { $reference }.
passed-on = { $news ->
    [yes] J'ai demandé des nouvelles pour vous.
   *[no] J'ai transmis votre message.
}
noted = { $reference ->
    [none] Merci, c'est noté.
   *[other] Merci, je l'ai ajouté à { $reference }.
}
noted-as-well = J'ai ajouté ce que vous dites à { $reference }.
noted-persists = Je regrette que ce ne soit pas encore réglé. Je l'ai ajouté à { $reference }.
noted-unhappy = Je le regrette. J'ai ajouté votre message à { $reference }.
noted-not-over = Merci. J'ai signalé que { $reference } n'est pas réglé : il reste ouvert.
noted-loss = Toutes mes condoléances. Je l'ai ajouté à { $reference }, pour que nous sachions ce qui est en jeu.
noted-worse = Je regrette que cela ait empiré. Je l'ai ajouté à { $reference }.
noted-thanks = C'est gentil, et je l'ai transmis.
noted-unsure = Merci, je l'ai transmis à la personne qui s'est occupée de { $reference }. S'il reste quelque chose à régler, dites-le ici et j'ouvrirai un ticket.
noted-closed = Merci, je l'ai transmis.
noted-can-wait = Merci, je l'ai ajouté à { $reference }, en notant que rien ne presse.
person-will-follow-up = Merci de votre patience. Une personne reviendra vers vous au sujet de { $reference }.
desk-closed = Nous sommes fermés pour le moment, et rouvrons le { $when }.

## Where a ticket stands

state-open = { $reference } est ouvert{ $review ->
    [yes] , en attente d'un responsable
   *[no] {""}
}.
state-closed = { $reference } a été clos{ $outcome ->
    [fixed] {" "}comme résolu
    [no_fault] {" "}sans panne constatée
    [withdrawn] {" "}comme retiré
    [duplicate] {" "}comme doublon
   *[other] {""}
}.
state-unassigned = Personne ne l'a encore pris en charge.
state-private = { $reference } est { $open ->
    [yes] ouvert
   *[no] clos
}. Pour les détails, écrivez-moi en message direct.
state-joined = Ceci a été ajouté à un ticket de votre équipe, { $reference }{ $open ->
    [yes] . Pour en avoir des nouvelles, demandez dans le canal où il a été ouvert.
   *[no] , et c'est maintenant clos.
}
state-asking = Il n'y a pas encore de ticket, car j'ignore ce qui ne va pas. Que se passe-t-il ?
state-no-ticket = Il n'y a pas de ticket pour cela. Si le problème persiste, dites-le-moi et j'en ouvrirai un.
state-not-found = Je ne trouve pas de ticket pour cela. Dites-moi ce qui ne va pas et je regarderai.
ticket-not-found = Je ne trouve aucun de vos tickets sous ce numéro, j'ai donc transmis votre question à l'équipe.
tickets-open = Vous avez { $count } tickets ouverts :
open-here = { $count ->
    [0] Il n'y a aucun ticket ouvert ici.
    [1] Il y a un ticket ouvert ici :
   *[other] Il y a { $count } tickets ouverts ici :
}
open-here-latest = Voici les { $count } plus récents.
cancel-which = Pour en annuler un, donnez-moi son numéro.
last-time-private = C'est dans nos dossiers{ $reference ->
    [none] {""}
   *[other] {" "}sous la référence { $reference }
}. Pour les détails, écrivez-moi en message direct.
last-time-nothing = Je n'ai aucune trace d'une intervention antérieure à ce sujet.
stage = { $stage ->
    [waiting_device] Nous attendons de recevoir l'appareil.
    [waiting_parts] Nous attendons des pièces.
    [waiting_customer] Nous attendons votre réponse.
    [waiting_acceptance] Nous attendons votre réponse à notre devis.
    [waiting_colleague] Nous attendons la réponse de la personne qui l'a signalé.
    [waiting_approval] Nous attendons un accord.
   *[ready] Vous pouvez venir le récupérer.
}

## News from staff

news-stage = Des nouvelles de { $reference } : { stage }
news-carried-on = { $old } a été retiré, votre signalement continue donc sous la référence { $reference }.
news-reopened = Nous avons rouvert { $reference }.
news-closed = { $reference } est maintenant clos.
news-update = Des nouvelles de notre équipe :

## Quotes and approvals

go-ahead-ask = { $again ->
    [yes] Un rappel, car nous n'avons pas eu votre réponse.{" "}
   *[no] {""}
}{ $kind ->
    [price] Voici notre devis pour { $reference } :
   *[approval] Votre accord est nécessaire pour { $reference } :
}
go-ahead-price = Prix : { $price }
go-ahead-valid = Valable jusqu'au : { $date }
go-ahead-for = Demandé par { $asker }, pour { $customer }.
go-ahead-how = Merci de répondre avec un bouton. Aucun paiement n'est prélevé ici.
go-ahead-by-button = Pour accepter ou refuser le devis, utilisez ses boutons.
button-accept = Accepter
button-decline = Refuser
go-ahead-ended = { $status ->
    [accepted] Accepté par { $who }, { $when }.
    [declined] Refusé par { $who }, { $when }.
    [expired] Le délai a expiré.
   *[withdrawn] Ceci a été retiré.
}
go-ahead-not-yours = Seule la personne sollicitée peut répondre. Rien n'a changé.
go-ahead-over = Ceci a déjà reçu une réponse, a été retiré ou a expiré. Rien n'a changé.
news-approval = Des nouvelles de { $reference } : { $status ->
    [waiting] Un accord est nécessaire, et nous l'avons demandé.
    [accepted] L'accord a été donné.
    [declined] L'accord n'a pas été donné.
   *[expired] Nous avons demandé un accord, sans réponse dans le délai.
}

## Ratings

rating-ask = Comment était notre aide ?
button-good = Bien
button-bad = Pas bien
rating-thanks = { $verdict ->
    [good] Merci pour votre avis.
   *[bad] Je regrette que cela n'ait pas convenu. J'ai prévenu un responsable. Si quelque chose ne va toujours pas, dites-le ici.
}
rating-not-yours = Seule la personne qui l'a signalé peut donner son avis.
rating-given = Vous avez déjà donné votre avis. Si quelque chose a changé, écrivez ici.
news-second-look = Nous voulons arranger cela, et avons donc ouvert { $reference }.

## Promises

news-promise = { $reference ->
    [none] { news-update }
   *[other] Des nouvelles de { $reference } :
}
promise-given = Notre équipe a promis : « { $words } » { $moved ->
    [yes] La nouvelle échéance est le { $when }.
   *[no] L'échéance est le { $when }.
}
promise-passed = Notre équipe a promis : « { $words } » L'échéance était le { $when }. Désolé : elle est passée, et rien n'indique que cela a été fait.
promise-withdrawn = (la date donnée ici n'est plus enregistrée)

## Known outages

outage-known = Désolé. Nous sommes au courant, et je vous ai ajouté aux personnes touchées.
outage-ongoing = Ce n'est pas encore terminé.
outage-what = La panne est « { $what } ».
outage-will-tell = Je vous préviendrai quand ce sera terminé. Si votre problème est différent, ou s'il vous faut une personne, dites-le-moi.
outage-over = La panne que vous avez signalée est terminée. Si cela ne fonctionne toujours pas, dites-le ici et j'ouvrirai un ticket.

## Holds

safety-advice = { $danger ->
    [fire] Cessez d'utiliser l'appareil immédiatement, et tenez tout le monde à l'écart de l'appareil et de ses fumées. S'il fume, siffle ou brûle encore, ou si quelqu'un est blessé, sortez, fermez la porte et appelez tout de suite les secours. Ne le déplacez pas et ne l'arrosez pas. Si cela a cessé, coupez son alimentation si c'est sans danger, et ne le rechargez ni ne le rallumez plus.
    [battery] Cessez d'utiliser l'appareil immédiatement : une batterie endommagée peut prendre feu. Si c'est sans danger, éteignez-le, débranchez-le et posez-le sur une surface dure, loin des personnes et de tout ce qui peut brûler. Ne le rechargez pas, ne l'ouvrez pas, n'appuyez pas dessus, et ne l'expédiez ni ne le transportez avant de nous avoir parlé. S'il siffle ou fume, ou si quelqu'un est blessé, éloignez-vous et appelez les secours.
    [mains] Cessez d'utiliser l'appareil immédiatement. Coupez le courant au tableau électrique avant de le toucher, débranchez-le ensuite, et n'utilisez ni l'appareil ni cette prise avant leur vérification. Toute personne ayant reçu une décharge ou une brûlure doit demander un avis médical. En cas de feu ou de fumée, éloignez-vous et appelez les secours.
    [cut] Cessez d'utiliser l'appareil immédiatement, et rangez-le là où personne ne peut toucher le bord coupant. Rincez et couvrez toute coupure, et demandez un avis médical si elle est profonde, contient un éclat ou continue de saigner.
    [unnamed] Cessez d'utiliser l'appareil immédiatement : il est peut-être dangereux. Si c'est sans danger, éteignez-le, débranchez-le et posez-le sur une surface dure, loin des personnes et de tout ce qui peut brûler. Ne le rechargez pas, ne l'ouvrez pas et n'appuyez pas dessus. En cas de feu, de fumée ou de blessure, éloignez-vous et appelez les secours.
   *[other] Cessez d'utiliser l'appareil immédiatement. Si quelqu'un est blessé, ou a pu avaler une pile ou une pièce, appelez tout de suite les secours, même si la personne semble aller bien. En cas de feu ou de fumée, éloignez-vous et appelez-les aussi. Sinon, si c'est sans danger, éteignez-le, débranchez-le et posez-le sur une surface dure, loin des personnes et de tout ce qui peut brûler. Ne le rechargez pas, ne l'ouvrez pas et n'appuyez pas dessus.
}
leak-advice = Gardez le message envoyé et n'écrivez plus au destinataire pour l'instant. Notez qui l'a reçu, quand, et ce qu'il contenait. S'il s'agit d'un lien, désactivez son partage.
first-step = { $step ->
    [cut_off] Maintenez le bouton d'alimentation jusqu'à l'arrêt, ou débranchez la box : cela leur coupe l'accès.
    [leave_message] Ne cliquez plus sur rien dans ce message, n'y répondez pas et ne le supprimez pas.
    [false_warning] Ces alertes sont des arnaques. N'appelez pas ce numéro, ne payez rien et ne laissez personne accéder à l'appareil. Fermez le navigateur ou redémarrez l'appareil. Si quelqu'un a déjà appelé, dites-le-moi.
    [disconnect] Considérez cela comme une arnaque. Déconnectez l'appareil du réseau et laissez-le allumé. S'ils rappellent, raccrochez.
    [if_stranger] Si un inconnu a accédé à l'appareil, ou si des fichiers semblent verrouillés ou modifiés, déconnectez-vous du réseau et laissez l'appareil allumé.
    [ransom] Prenez cela au sérieux. Débranchez le câble réseau ou coupez le Wi-Fi de chaque ordinateur touché, et laissez-les allumés. Ne payez rien, ne répondez pas et ne supprimez rien.
    [if_file] Si vous avez ouvert un fichier, déconnectez-vous du réseau et laissez l'appareil allumé.
    [deny_prompts] Le bon réflexe est de refuser toute connexion que vous n'avez pas lancée.
    [password] Changez votre mot de passe depuis un appareil de confiance, et partout où vous l'utilisez, et fermez toutes les autres sessions.
    [if_password] Si vous avez saisi un mot de passe, changez-le maintenant depuis un autre appareil.
    [approved] Cette approbation a pu laisser entrer quelqu'un. Refusez les suivantes.
    [misused] Quelqu'un utilise probablement votre compte. Dites à ceux qui ont reçu ce message de ne pas l'ouvrir.
    [sessions] En plus du nouveau mot de passe, fermez toutes les autres sessions.
    [bank] Appelez votre banque dès maintenant, au numéro figurant sur votre carte, et expliquez ce qui s'est passé. Si quelqu'un vous appelle à ce sujet, raccrochez.
    [if_bank] Si vous avez donné des coordonnées bancaires ou consulté votre banque entre-temps, appelez-la maintenant.
    [pass] Faites aussi désactiver le badge par l'accueil ou la sécurité.
   *[lock_device] Depuis un autre appareil, changez vos mots de passe maintenant, en commençant par la messagerie. S'il a un service de localisation, verrouillez-le par ce biais. N'essayez pas de le récupérer vous-même, et prévenez la police s'il a été volé.
}
secret-advice = Votre message semble contenir un mot de passe, une clé ou un numéro de carte. Je n'en ai gardé aucune copie. Supprimez ce message, puis changez le mot de passe ou la clé, ou prévenez l'émetteur de votre carte.
held-ticket = { $urgent ->
    [yes] { $reference } (urgent)
   *[no] { $reference }
}
held = C'est enregistré sous la référence { held-ticket }. J'ai demandé à un responsable de l'examiner personnellement.
held-already = J'ai ajouté ceci à { held-ticket }, qui attend un responsable.
reviewed = Un responsable a examiné la situation et a fait remonter { $reference }.

## History, corrections and erasure

erasure-how = Vous pouvez le faire vous-même. Je vous ai envoyé votre historique en message direct : appuyez-y sur « Erase my history ». Les tickets ouverts et les dossiers de réparation sont effacés après l'accord d'un responsable.
history-sent = Je vous ai envoyé votre historique en message direct.

## Short notes within a conversation

i-am-a-bot = Je suis un bot, pas une personne. Si vous préférez une personne, dites-le et je ferai appel à quelqu'un.
needs-a-person = Je fais appel à quelqu'un pour vous aider.
work-not-found = Je ne vois pas cette intervention d'ici, je demande donc à quelqu'un de vérifier.
sorry-for-the-wait = Désolé de vous avoir fait attendre.
fix-is-above = Les étapes ci-dessus, pour « { $title } », peuvent aussi vous aider.
device-corrected = Merci, c'est corrigé. Il s'agit de cet appareil : { $product }.
first-aid = { $mishap ->
    [passcode] N'essayez plus de codes et ne le réinitialisez pas : trop d'erreurs peuvent effacer son contenu.
    [liquid] Éteignez-le, débranchez-le, et ne le rechargez ni ne le rallumez avant que quelqu'un l'ait examiné. Épongez-le et laissez-le s'égoutter, sans chaleur ni riz.
   *[failing_drive] Débranchez le disque, ne le réessayez pas, ne le formatez pas et n'y lancez aucun outil de réparation : chaque tentative peut faire perdre d'autres données.
}
first-aid-again = { $mishap ->
    [passcode] { first-aid }
    [liquid] Laissez-le éteint et ne le chargez pas avant qu'il soit examiné. Ni le riz ni la chaleur n'aident : l'air libre vaut mieux.
   *[failing_drive] Laissez le disque débranché, sans le réessayer ni le formater.
}
safety-again = Laissez l'appareil débranché, ne l'utilisez pas et tenez-le loin de tout ce qui peut brûler. Ne le mouillez, refroidissez, pressez ni percez pas. S'il fume ou si quelqu'un est blessé, éloignez-vous et appelez les secours.
safety-reminder = Ne l'utilisez pas et ne le rechargez pas avant que quelqu'un l'ait examiné.
safety-surface = Vérifiez qu'il est éteint et posé sur une surface dure, loin de tout ce qui peut brûler.
safety-travel = Ne le transportez pas avant qu'un technicien vous ait dit comment. D'ici là, laissez-le éteint et débranché, sur une surface dure.
