### Spanish. Model-translated from en.ftl, and not checked by a native speaker.

## Greetings

greeting = ¡Hola! Dígame qué ocurre o qué necesita, y le ayudaré o buscaré a quien pueda hacerlo.
parting = Si surge algo más, escriba aquí. Con gusto le ayudo.

## Openings

sorry = { $product ->
    [none] Lamento las molestias.
   *[other] Lamento las molestias con su equipo.
}
sorry-you-too = Siento que también le ocurra.{ $reference ->
    [none] {""}
   *[other] {" "}Se está revisando en { $reference }, y registro su caso junto a ese.
}
sorry-frustrated = Lo siento de verdad. Entiendo lo frustrante que es.
sorry-shaken = Lo siento, debe de ser angustioso.
sorry-after-our-work = Siento que algo no esté bien tras nuestro trabajo.
partly-better = Gracias, es bueno saber hasta dónde ha ayudado.
sorry-unsettled = Siento que esto no se haya solucionado.
sorry-keeps-happening = Lamento que esto siga ocurriendo.
sorry-mix-up = Disculpe la confusión. Lo trataré como un problema aparte.
sorry-wrong-case = Disculpe la confusión. He pasado su aviso al caso correcto.
sorry-no-answer = Lamento que eso no le sirviera. Se lo paso a una persona.
cannot-answer = { $unsure ->
    [yes] Abajo está lo más cercano que encuentro. Por si queda alguna duda, también se lo pregunto a una persona.
   *[no] No tengo respuesta para eso, así que se lo paso a una persona.
}
condolence = Siento mucho su pérdida. Buscaré a una persona que le ayude.
cannot-read = No entiendo el español lo bastante bien para ayudarle, así que paso su mensaje a una persona.
reference-not-found = No encuentro { $reference } en mis registros, así que se lo paso a una persona.
again = { $kind ->
    [status] No ha cambiado nada desde mi último mensaje.
    [greeting] Sigo aquí.
   *[other] También tomo nota de eso.
}
thanks-for-asking = Gracias, he recibido su solicitud.
thanks-for-telling = Gracias por su mensaje.
about-this = Sobre «{ $words }»:
thanks-for-answering = Gracias.
of-course = Por supuesto.

## A problem that is back

sorry-again = { $open ->
    [yes] Lamento que siga ocurriendo
   *[no] Lamento que haya vuelto a ocurrir
}{ $frustrated ->
    [yes] , y entiendo lo frustrante que es.
   *[no] .
}
on-file = Tengo registrado el aviso anterior{ $reference ->
    [none] {""}
   *[other] {" "}como { $reference }
}, así que no hace falta repetirlo.
under-ticket = { $ticket ->
    [none] {""}
   *[other] {" "}({ $ticket })
}
recalled-reported = { $date ->
    [none] Anteriormente
   *[other] El { $date }
} nos dijo «{ $words }»{ under-ticket }.
recalled-colleague = { $date ->
    [none] Anteriormente
   *[other] El { $date }
} alguien de su equipo nos dijo «{ $words }»{ under-ticket }.
colleague-reported = Alguien de su equipo ya ha avisado de esto.
recalled-tried = Le sugerimos la solución para «{ $words }».
recalled-outcome = Nuestra nota{ $date ->
    [none] {""}
   *[other] {" "}del { $date }
}{ under-ticket } dice «{ $words }».
ask-same-fault = ¿Es el mismo fallo que antes?

## Questions

ask-fault = ¿Qué ocurre exactamente cuando intenta usarlo?
ask-fault-again = ¿Qué es lo último que ve u oye antes del fallo, por ejemplo un mensaje de error?
ask-device-and-fault = ¿De qué dispositivo o servicio se trata, y qué le ocurre?
ask-which-device = ¿De qué equipo se trata ({ $product })? Basta con el modelo o el número de serie.
ask-which-of = ¿De qué equipo se trata ({ $product }): { $others } o { $last }?
ask-which-case = Tengo registrado más de un problema suyo. ¿De cuál se trata?
button-something-else = Otra cosa
any-device = dispositivo
the-device = { $name }

## Fixes

known-issue = Parece un problema conocido: { $title }.
page-helps = Esto debería ayudar.
page-answers = Esto es lo que tenemos al respecto.
page-answers-too = La misma página también responde a eso.
may-help-meanwhile = Mientras tanto, esto puede ayudar:
source = Fuente:
source-page = página { $page }
did-it-answer = ¿Responde eso a su pregunta?
did-it-work = ¿Se ha solucionado?
check-unclear = Quisiera saber con certeza cómo ha quedado.
steps-left = { $count ->
    [1] Sin contar lo que ya ha probado, queda una cosa por probar:
   *[other] Sin contar lo que ya ha probado, queda esto por probar:
}
good-news = Parece una buena noticia.
glad-ticket = Me alegro. Lo he transmitido para que se pueda cerrar { $reference }.
maybe-over = Gracias, es bueno saberlo. Se lo he pasado a quien lleva { $reference }.
misread = Perdone, le he entendido mal. Lo he indicado en { $reference }, para que se cierre si no hace falta.
stood-down = Gracias por avisar. Lo he transmitido para que se pueda cerrar { $reference }.
check-in = Le escribo para saber cómo fueron los pasos que le envié.
glad = { $asked ->
    [yes] Me alegro de que le haya servido. Si surge algo más, escriba aquí.
   *[no] Me alegro de que funcione. Si vuelve a ocurrir, dígamelo: lo recordaré.
}
button-worked = { $kind ->
    [answer] Duda resuelta
   *[fix] Se solucionó
}
button-failed = { $kind ->
    [answer] Preguntar a una persona
   *[fix] Sigue fallando
}
fix-worked = Esto funcionó.
fix-failed = Esto no sirvió.

## Tickets

ticket-opened = He abierto { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] {""}
}.
ticket-continued = He añadido esto a { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] , que sigue abierto
}.
and-escalated = y lo he escalado{ $senior ->
    [yes] {" "}a un técnico sénior
   *[no] {""}
}
job-logged = Gracias. Hemos registrado su solicitud.
ticket-unassigned = Nadie lo ha tomado todavía, así que he avisado a los supervisores.
ticket-owner = { $owner } se encarga.
relayed = Eso debe verlo una persona, así que lo he transmitido.
relayed-too = También he transmitido eso.
relayed-as-well = También he transmitido su mensaje.
relayed-price = He preguntado por el coste.
relayed-timing = He preguntado por el plazo.
relayed-request = He transmitido esa solicitud.
relayed-news = Gracias, lo he transmitido.
relayed-call = He pedido que alguien le llame.
relayed-come = He pedido que alguien vaya a verle.
relayed-number = No tengo un número que darle, así que he pedido que le llamen. Déjenos el suyo, por si no lo tenemos.
relayed-person = Por supuesto. He pedido que una persona le escriba.
relayed-visit = He avisado al técnico de que le gustaría venir. Si viene, basta con mencionar el número de su ticket.
relayed-closed = Se lo he pasado, para que responda, a la persona que llevó { $reference }.
aim = El equipo procurará responder antes del { $when }.
aim-today = El equipo procurará responder hoy antes de las { $when }{ $soon ->
    [yes] , es decir, en una hora
   *[no] {""}
}.
aim-at-worst = No puedo prometer cuándo será: el equipo procurará responder como muy tarde a las { $when }.
at-once = { $concern ->
    [made_it_worse] No necesariamente: no se sabrá hasta que alguien lo revise.
    [reference] { $reference } es solo nuestro número para su caso. No tiene que hacer nada con él, aunque conviene mencionarlo si llama o viene.
    [audience] Todos en este canal pueden leer este hilo, y el ticket va al equipo de soporte. Para algo privado, envíeme un mensaje directo.
    [audience_dm] Lo que escribe aquí llega a los técnicos y supervisores del equipo de soporte. No se lo repito a otros clientes ni compañeros.
    [time_zone] Las horas que doy son las del reloj del equipo, que ahora marca las { $now }.
    [receipt] Todo lo que ha escrito aquí, incluido esto, está en { $reference }.
    [owner] Pregunte por el técnico que lleva { $reference }.
    [blame] No se culpe: le pasa a mucha gente, e hizo bien en avisarnos.
    [warn_others] Conviene avisar a los demás del problema.
    [warn_of_scam] Sí, avíseles de que no abran, respondan ni paguen nada, pero no se lo reenvíe.
    [use_it] No lo use hasta que lo hayamos revisado.
    [irreversible] Espere a tener noticias nuestras, porque quizá no se pueda deshacer.
    [workaround] Espere a tener noticias nuestras: el trabajo suele tener que quedarse en las cuentas y equipos de la empresa.
    [scammer] No les conteste, no les devuelva la llamada y no pague nada.
   *[files] He anotado que no debe perderse lo que contiene.
}
prioritised = Le he dado prioridad.
alerted-manager = He pedido a un supervisor que se ponga en contacto con usted.
alerted-urgent = Está marcado como urgente, y he avisado a quienes se ocupan de esto.
alerted-deadline = Como no puede esperar, lo he marcado como urgente y he pedido a un supervisor que alguien se ocupe ya.
alerted-again = Está marcado como urgente, y un supervisor sabe que queda poco tiempo.
alerted-overdue = Ya debería haber recibido una respuesta, así que también he avisado a un supervisor.
withdrawn = { $reference ->
    [none] De acuerdo, lo he cerrado.
   *[other] De acuerdo, he cerrado { $reference } como retirado.
} Si al final lo necesita, escriba aquí.
merged = Perdone la confusión. He cerrado { $duplicate } por duplicado, y todo sigue en { $reference }.
passed-on = { $news ->
    [yes] He pedido novedades para usted.
   *[no] He transmitido su mensaje.
}
noted = { $reference ->
    [none] Gracias, tomo nota.
   *[other] Gracias, lo he añadido a { $reference }.
}
noted-as-well = He añadido lo que dice a { $reference }.
noted-persists = Siento que siga sin funcionar bien. Lo he añadido a { $reference }.
noted-unhappy = Lo siento. He añadido lo que dice a { $reference }.
noted-not-over = Gracias. He avisado a quien lleva { $reference } de que no está resuelto, así que sigue abierto.
noted-loss = Siento mucho su pérdida. Lo he añadido a { $reference }, para que sepamos lo que está en juego.
noted-worse = Siento que haya empeorado. Lo he añadido a { $reference }.
noted-thanks = Es muy amable, y lo he transmitido.
noted-unsure = Gracias, se lo he pasado a quien llevó { $reference }. Si aún hay algo que arreglar, dígalo aquí y abriré un ticket.
noted-closed = Gracias, lo he transmitido.
noted-can-wait = Gracias, lo he añadido a { $reference }, y también que no hay prisa.
person-will-follow-up = Gracias por su paciencia. Una persona se pondrá en contacto con usted sobre { $reference }.
desk-closed = Ahora estamos cerrados; abrimos el { $when }.

## Where a ticket stands

state-open = { $reference } está abierto{ $review ->
    [yes] , a la espera de un supervisor
   *[no] {""}
}.
state-closed = { $reference } se ha cerrado{ $outcome ->
    [fixed] {" "}como resuelto
    [no_fault] {" "}sin encontrar ningún fallo
    [withdrawn] {" "}como retirado
    [duplicate] {" "}como duplicado
   *[other] {""}
}.
state-unassigned = Nadie lo ha tomado todavía.
state-private = { $reference } está { $open ->
    [yes] abierto
   *[no] cerrado
}. Para más detalles, escríbame un mensaje directo.
state-joined = Esto se añadió a un ticket de su equipo, { $reference }{ $open ->
    [yes] . Para saber cómo va, pregunte en el canal donde se abrió.
   *[no] , y ya está cerrado.
}
state-asking = Aún no hay ticket, porque no sé qué falla. ¿Qué ocurre?
state-no-ticket = No hay ticket para esto. Si sigue sin ir bien, dígamelo y abriré uno.
state-not-found = No encuentro ningún ticket sobre eso. Dígame qué ocurre y lo revisaré.
ticket-not-found = No encuentro ningún ticket suyo con ese número, así que he pasado su pregunta al equipo.
tickets-open = Tiene { $count } tickets abiertos:
open-here = { $count ->
    [0] Aquí no hay tickets abiertos.
    [1] Aquí hay un ticket abierto:
   *[other] Aquí hay { $count } tickets abiertos:
}
open-here-latest = Estos son los { $count } más recientes.
cancel-which = Para cancelar uno, dígame su número.
last-time-private = Está registrado{ $reference ->
    [none] {""}
   *[other] {" "}como { $reference }
}. Para más detalles, escríbame un mensaje directo.
last-time-nothing = No me consta ningún trabajo anterior sobre eso.
stage = { $stage ->
    [waiting_device] Estamos esperando a que nos llegue el dispositivo.
    [waiting_parts] Estamos esperando piezas.
    [waiting_customer] Estamos esperando su respuesta.
    [waiting_acceptance] Estamos esperando su respuesta a nuestro presupuesto.
    [waiting_colleague] Estamos esperando la respuesta de la persona que lo comunicó.
    [waiting_approval] Estamos esperando una autorización.
   *[ready] Está listo para recoger.
}

## News from staff

news-stage = Novedades sobre { $reference }: { stage }
news-carried-on = { $old } se ha retirado, así que su aviso continúa como { $reference }.
news-reopened = Hemos reabierto { $reference }.
news-closed = { $reference } ya está cerrado.
news-update = Novedades de nuestro equipo:

## Quotes and approvals

go-ahead-ask = { $again ->
    [yes] Un recordatorio, ya que aún no tenemos su respuesta.{" "}
   *[no] {""}
}{ $kind ->
    [price] Este es nuestro presupuesto para { $reference }:
   *[approval] Se necesita su autorización para { $reference }:
}
go-ahead-price = Precio: { $price }
go-ahead-valid = Válido hasta: { $date }
go-ahead-for = Solicitado por { $asker }, para { $customer }.
go-ahead-how = Responda con un botón, por favor. Aquí no se cobra nada.
go-ahead-by-button = Para aceptar o rechazar el presupuesto, use sus botones.
button-accept = Aceptar
button-decline = Rechazar
go-ahead-ended = { $status ->
    [accepted] Aceptado por { $who }, { $when }.
    [declined] Rechazado por { $who }, { $when }.
    [expired] Ha caducado.
   *[withdrawn] Se ha retirado.
}
go-ahead-not-yours = Solo puede responder la persona a quien se preguntó. No ha cambiado nada.
go-ahead-over = Ya se ha respondido o retirado, o ha caducado. No ha cambiado nada.
news-approval = Novedades sobre { $reference }: { $status ->
    [waiting] Necesita autorización, y la hemos pedido.
    [accepted] Se ha autorizado.
    [declined] No se ha autorizado.
   *[expired] Pedimos autorización y no hubo respuesta a tiempo.
}

## Ratings

rating-ask = ¿Qué tal fue nuestra ayuda?
button-good = Buena
button-bad = No fue buena
rating-thanks = { $verdict ->
    [good] Gracias por su valoración.
   *[bad] Siento que no haya ido bien. He avisado a un supervisor. Si algo sigue fallando, dígalo aquí.
}
rating-not-yours = Solo puede valorarlo quien lo comunicó.
rating-given = Ya lo ha valorado. Si algo ha cambiado, escriba aquí.
news-second-look = Queremos solucionarlo, así que hemos abierto { $reference }.

## Promises

news-promise = { $reference ->
    [none] { news-update }
   *[other] Novedades sobre { $reference }:
}
promise-given = Nuestro equipo prometió: «{ $words }» { $moved ->
    [yes] El nuevo plazo es el { $when }.
   *[no] El plazo es el { $when }.
}
promise-passed = Nuestro equipo prometió: «{ $words }» El plazo era el { $when }. Lo siento: ya ha pasado y no me consta que se haya hecho.
promise-withdrawn = (la fecha que se dio aquí ya no consta)

## Known outages

outage-known = Lo lamento. Ya lo sabemos, y le he añadido a los afectados.
outage-ongoing = Todavía no se ha resuelto.
outage-what = La incidencia es «{ $what }».
outage-will-tell = Le avisaré cuando se resuelva. Si su problema es otro, o necesita a una persona, dígamelo.
outage-over = La incidencia que comunicó se ha resuelto. Si aún no le funciona, dígalo aquí y abriré un ticket.

## Holds

safety-advice = { $danger ->
    [fire] Deje de usar el dispositivo ahora mismo, y mantenga a todos lejos de él y de sus gases. Si sigue echando humo, silbando o ardiendo, o si alguien está herido, salga, cierre la puerta y llame de inmediato a emergencias. No lo mueva ni le eche agua. Si ha parado, córtele la corriente si puede hacerlo sin peligro, y no vuelva a cargarlo ni a encenderlo.
    [battery] Deje de usar el dispositivo ahora mismo: una batería dañada puede incendiarse. Si puede hacerlo sin peligro, apáguelo, desenchúfelo y déjelo sobre una superficie dura, lejos de las personas y de todo lo que pueda arder. No lo cargue, no lo abra ni lo presione, y no lo envíe ni viaje con él antes de hablar con nosotros. Si silba o echa humo, o si alguien está herido, aléjese y llame a emergencias.
    [mains] Deje de usar el dispositivo ahora mismo. Corte la corriente en el cuadro eléctrico antes de tocarlo, desenchúfelo después, y no use ni el dispositivo ni ese enchufe hasta que se revisen. Quien haya sufrido una descarga o una quemadura debe consultar a un médico. Si hay fuego o humo, aléjese y llame a emergencias.
    [cut] Deje de usar el dispositivo ahora mismo y guárdelo donde nadie pueda tocar el borde afilado. Lave y cubra cualquier corte, y consulte a un médico si es profundo, tiene algo dentro o sigue sangrando.
    [unnamed] Deje de usar el dispositivo ahora mismo: puede no ser seguro. Si puede hacerlo sin peligro, apáguelo, desenchúfelo y déjelo sobre una superficie dura, lejos de las personas y de todo lo que pueda arder. No lo cargue, no lo abra ni lo presione. Si hay fuego, humo o heridos, aléjese y llame a emergencias.
   *[other] Deje de usar el dispositivo ahora mismo. Si alguien está herido, o puede haberse tragado una pila o una pieza, llame de inmediato a emergencias, aunque parezca estar bien. Si hay fuego o humo, aléjese y llame también. Si no, y si puede hacerlo sin peligro, apáguelo, desenchúfelo y déjelo sobre una superficie dura, lejos de las personas y de todo lo que pueda arder. No lo cargue, no lo abra ni lo presione.
}
leak-advice = Conserve el mensaje que envió y no vuelva a escribir al destinatario por ahora. Anote quién lo recibió, cuándo y qué contenía. Si era un enlace, deje de compartirlo.
first-step = { $step ->
    [cut_off] Mantenga pulsado el botón de encendido hasta que se apague, o desenchufe el router: así les corta el acceso.
    [leave_message] No pulse nada más en ese mensaje, no lo responda ni lo borre.
    [false_warning] Esos avisos son estafas. No llame a ese número, no pague ni deje que nadie entre en el dispositivo. Cierre el navegador o reinicie el dispositivo. Si alguien ya ha llamado, dígamelo.
    [disconnect] Trátelo como una estafa. Desconecte ahora el dispositivo de la red y déjelo encendido. Si vuelven a llamar, cuelgue.
    [if_stranger] Si un desconocido ha entrado en el dispositivo, o hay archivos bloqueados o cambiados, desconéctese de la red y deje el dispositivo encendido.
    [ransom] Tómeselo en serio. Desconecte el cable de red o apague el wifi de cada ordenador afectado, y déjelos encendidos. No pague, responda ni borre nada.
    [if_file] Si abrió un archivo, desconéctese de la red y deje el dispositivo encendido.
    [deny_prompts] Lo correcto es rechazar cualquier inicio de sesión que no haya pedido.
    [password] Cambie su contraseña desde un dispositivo de confianza, y también donde más la use, y cierre las demás sesiones.
    [if_password] Si escribió una contraseña, cámbiela ahora desde otro dispositivo.
    [approved] Al aprobarlo puede haber entrado alguien. Rechace los siguientes.
    [misused] Es probable que alguien esté usando su cuenta. Diga a quien haya recibido ese mensaje que no lo abra.
    [sessions] Además de la nueva contraseña, cierre las demás sesiones.
    [bank] Llame ahora a su banco, al número de su tarjeta, y cuente lo ocurrido. Si alguien le llama por este asunto, cuelgue.
    [if_bank] Si dio datos bancarios o de su tarjeta, o entró en su banco mientras tanto, llámelo ahora.
    [pass] Pida también en recepción o a seguridad que anulen la tarjeta de acceso.
   *[lock_device] Cambie ahora sus contraseñas desde otro dispositivo, empezando por la del correo. Si tiene un servicio de localización, bloquéelo desde ahí. No intente recuperarlo por su cuenta, y avise a la policía si se lo robaron.
}
secret-advice = Su mensaje parece contener una contraseña, una clave o un número de tarjeta. No he guardado ninguna copia. Borre ese mensaje y cambie la contraseña o la clave, o avise al emisor de su tarjeta.
held-ticket = { $urgent ->
    [yes] { $reference } (urgente)
   *[no] { $reference }
}
held = Queda registrado como { held-ticket }. He pedido a un supervisor que lo revise personalmente.
held-already = He añadido esto a { held-ticket }, que está a la espera de un supervisor.
reviewed = Un supervisor lo ha revisado y ha escalado { $reference }.

## History, corrections and erasure

erasure-how = Puede hacerlo usted. Le he enviado su historial por mensaje directo: pulse allí «Erase my history». Los tickets abiertos y los registros de reparación se borran cuando lo aprueba un supervisor.
history-sent = Le he enviado su historial por mensaje directo.

## Short notes within a conversation

i-am-a-bot = Soy un bot, no una persona. Si prefiere a una persona, dígalo y buscaré a alguien.
needs-a-person = Buscaré a una persona que le ayude con eso.
work-not-found = No puedo ver ese trabajo desde aquí, así que pido a una persona que lo compruebe.
sorry-for-the-wait = Siento que haya tenido que esperar.
fix-is-above = Los pasos de arriba, para «{ $title }», quizá también le sirvan.
device-corrected = Gracias, lo he corregido. Se trata de este dispositivo: { $product }.
first-aid = { $mishap ->
    [passcode] No pruebe más códigos ni lo restablezca: demasiados intentos fallidos pueden borrar su contenido.
    [liquid] Apáguelo, desenchúfelo y no lo cargue ni lo encienda hasta que alguien lo haya revisado. Séquelo con un paño y déjelo escurrir, sin calor ni arroz.
   *[failing_drive] Por favor, desconecte el disco y no vuelva a probarlo, ni lo formatee, ni use herramientas de reparación: con cada intento se pueden perder más datos.
}
first-aid-again = { $mishap ->
    [passcode] { first-aid }
    [liquid] Manténgalo apagado y sin cargar hasta que alguien lo revise. Ni el arroz ni el calor ayudan: lo mejor es el aire.
   *[failing_drive] Deje la unidad desconectada, y no vuelva a probarla ni la formatee.
}
safety-again = Déjelo desenchufado, no lo use y manténgalo lejos de todo lo que pueda arder. No lo moje, enfríe, presione ni perfore. Si echa humo o alguien está herido, aléjese y llame a emergencias.
safety-reminder = Por favor, no lo use ni lo cargue hasta que alguien lo haya revisado.
safety-surface = Asegúrese de que está apagado y sobre una superficie dura, lejos de todo lo que pueda arder.
safety-travel = No lo transporte hasta que un técnico le diga cómo. Mientras tanto, déjelo apagado y desenchufado, sobre una superficie dura.
