### Portuguese. Model-translated from en.ftl, and not checked by a native speaker.

## Greetings

greeting = Olá! Diga qual é o problema ou do que precisa, e eu ajudo ou encontro quem possa ajudar.
parting = Se surgir mais alguma coisa, é só escrever aqui. Ajudo com prazer.

## Openings

sorry = { $product ->
    [none] Lamento o transtorno.
   *[other] Lamento o transtorno com o seu aparelho.
}
sorry-you-too = Lamento que também aconteça com você.{ $reference ->
    [none] {""}
   *[other] {" "}Isso está sendo visto em { $reference }, e registro o seu caso junto.
}
sorry-frustrated = Lamento muito. Entendo como isso é frustrante.
sorry-shaken = Sinto muito, deve ser angustiante.
sorry-after-our-work = Lamento que algo não esteja certo depois do nosso trabalho.
partly-better = Obrigado, é bom saber até onde isso ajudou.
sorry-unsettled = Lamento que isso não tenha sido resolvido.
sorry-keeps-happening = Lamento que isso continue acontecendo.
sorry-mix-up = Desculpe a confusão. Vou tratar isto como um problema separado.
sorry-wrong-case = Desculpe a confusão. Passei o seu relato para o caso certo.
sorry-no-answer = Lamento que isso não tenha respondido. Vou encaminhar a uma pessoa.
cannot-answer = { $unsure ->
    [yes] O mais próximo que encontrei está abaixo. Caso fique alguma dúvida, também estou perguntando a uma pessoa.
   *[no] Não tenho uma resposta para isso, então vou passar a uma pessoa.
}
condolence = Sinto muito pela sua perda. Vou chamar uma pessoa para ajudar.
cannot-read = Não entendo português o suficiente para ajudar, por isso vou encaminhar a sua mensagem a uma pessoa.
reference-not-found = Não encontro { $reference } nos meus registros, por isso vou encaminhar a uma pessoa.
again = { $kind ->
    [status] Nada mudou desde a minha última mensagem.
    [greeting] Continuo aqui.
   *[other] Também anotei isso.
}
thanks-for-asking = Obrigado, recebi o seu pedido.
thanks-for-telling = Obrigado pela sua mensagem.
about-this = Sobre “{ $words }”:
thanks-for-answering = Obrigado.
of-course = Claro.

## A problem that is back

sorry-again = { $open ->
    [yes] Lamento que isso ainda aconteça
   *[no] Lamento que isso tenha voltado
}{ $frustrated ->
    [yes] , e entendo como é frustrante.
   *[no] .
}
on-file = Tenho o relato anterior registrado{ $reference ->
    [none] {""}
   *[other] {" "}como { $reference }
}, por isso não precisa repetir.
under-ticket = { $ticket ->
    [none] {""}
   *[other] {" "}({ $ticket })
}
recalled-reported = { $date ->
    [none] Anteriormente
   *[other] Em { $date }
}, você nos disse “{ $words }”{ under-ticket }.
recalled-colleague = { $date ->
    [none] Anteriormente
   *[other] Em { $date }
}, alguém da sua equipe nos disse “{ $words }”{ under-ticket }.
colleague-reported = Alguém da sua equipe já relatou isso.
recalled-tried = Sugerimos a solução para “{ $words }”.
recalled-outcome = A nossa nota{ $date ->
    [none] {""}
   *[other] {" "}de { $date }
}{ under-ticket } diz “{ $words }”.
ask-same-fault = É o mesmo defeito de antes?

## Questions

ask-fault = O que acontece exatamente quando tenta usar?
ask-fault-again = Qual é a última coisa que vê ou ouve antes da falha, como uma mensagem de erro?
ask-device-and-fault = Qual é o aparelho ou serviço, e o que acontece?
ask-which-device = De qual se trata ({ $product })? Basta o modelo ou o número de série.
ask-which-of = De qual se trata ({ $product }): { $others } ou { $last }?
ask-which-case = Tenho mais de um problema seu registrado. De qual se trata?
button-something-else = Outra coisa
any-device = aparelho
the-device = { $name }

## Fixes

known-issue = Parece um problema conhecido: { $title }.
page-helps = Isto deve ajudar.
page-answers = Aqui está o que temos sobre isso.
page-answers-too = A mesma página também responde a isso.
may-help-meanwhile = Enquanto isso, isto pode ajudar:
source = Fonte:
source-page = página { $page }
did-it-answer = Isso respondeu à sua pergunta?
did-it-work = Isso resolveu?
check-unclear = Gostaria de ter certeza de como ficou.
steps-left = { $count ->
    [1] Tirando o que já tentou, resta uma coisa a tentar:
   *[other] Tirando o que já tentou, resta tentar o seguinte:
}
good-news = Parece uma boa notícia.
glad-ticket = Que bom. Encaminhei isso para que { $reference } possa ser encerrado.
maybe-over = Obrigado, é bom saber. Repassei isso a quem cuida de { $reference }.
misread = Desculpe, entendi mal. Registrei isso em { $reference }, para que seja fechado se não for necessário.
stood-down = Obrigado por avisar. Encaminhei isso para que { $reference } possa ser encerrado.
check-in = Queria saber como correram os passos que enviei.
glad = { $asked ->
    [yes] Que bom que ajudou. Se surgir mais alguma coisa, é só escrever aqui.
   *[no] Que bom que funciona. Se voltar a acontecer, é só dizer: vou me lembrar.
}
button-worked = { $kind ->
    [answer] Isso respondeu
   *[fix] Isso resolveu
}
button-failed = { $kind ->
    [answer] Perguntar a uma pessoa
   *[fix] Ainda não funciona
}
fix-worked = Isto funcionou.
fix-failed = Isto não ajudou.

## Tickets

ticket-opened = Abri { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] {""}
}.
ticket-continued = Acrescentei isto a { $reference }{ $escalated ->
    [yes] {" "}{ and-escalated }
   *[no] , que continua aberto
}.
and-escalated = e o escalei{ $senior ->
    [yes] {" "}para um técnico sênior
   *[no] {""}
}
job-logged = Obrigado. O seu pedido foi recebido.
ticket-unassigned = Ninguém o assumiu ainda, por isso avisei os supervisores.
ticket-owner = { $owner } está cuidando disso.
relayed = Isso é para uma pessoa, por isso encaminhei.
relayed-too = Encaminhei isso também.
relayed-as-well = Também encaminhei a sua mensagem.
relayed-price = Perguntei sobre o custo para você.
relayed-timing = Perguntei sobre o prazo para você.
relayed-request = Encaminhei esse pedido.
relayed-news = Obrigado, encaminhei isso.
relayed-call = Pedi que alguém ligue para você.
relayed-come = Pedi que alguém vá até você.
relayed-number = Não tenho um número para lhe dar, por isso pedi que liguem para você. Deixe o seu, caso não o tenhamos.
relayed-person = Claro. Pedi que uma pessoa escreva para você.
relayed-visit = Avisei o técnico de que você gostaria de vir. Se vier, basta mencionar o número do seu chamado.
relayed-closed = Encaminhei isso, para resposta, a quem cuidou de { $reference }.
aim = A equipe pretende responder até { $when }.
aim-today = A equipe pretende responder hoje até as { $when }{ $soon ->
    [yes] , ou seja, em até uma hora
   *[no] {""}
}.
aim-at-worst = Não posso prometer quando será: a equipe pretende responder no máximo até as { $when }.
at-once = { $concern ->
    [made_it_worse] Não necessariamente: só dá para saber depois de alguém o examinar.
    [reference] { $reference } é apenas o nosso número para o seu caso. Não precisa fazer nada com ele, mas ajuda mencioná-lo se ligar ou vier até nós.
    [audience] Todos neste canal podem ler esta conversa, e o chamado vai para a equipe de suporte. Para algo privado, envie-me uma mensagem direta.
    [audience_dm] O que você escreve aqui vai para os técnicos e supervisores da equipe de suporte. Não repito isso a outros clientes ou colegas.
    [time_zone] Os horários que dou são os do relógio da equipe, que agora marca { $now }.
    [receipt] Tudo o que você escreveu aqui, inclusive isto, está em { $reference }.
    [owner] Procure o técnico que cuida de { $reference }.
    [blame] Não se culpe: acontece com muita gente, e você fez bem em nos avisar.
    [warn_others] Vale a pena avisar os outros sobre o problema.
    [warn_of_scam] Sim, avise-os para não abrir, responder nem pagar nada, mas não o encaminhe a eles.
    [use_it] Não o use até que o tenhamos verificado.
    [irreversible] Aguarde o nosso retorno, pois talvez não seja possível desfazer.
    [workaround] Aguarde o nosso retorno: o trabalho muitas vezes precisa ficar nas contas e nos aparelhos da empresa.
    [scammer] Não responda, não ligue de volta e não pague nada.
   *[files] Anotei que o que está nele não pode ser perdido.
}
prioritised = Dei prioridade ao caso.
alerted-manager = Pedi a um supervisor que entre em contato com você.
alerted-urgent = Está marcado como urgente, e alertei os responsáveis.
alerted-deadline = Como não pode esperar, marquei como urgente e pedi a um supervisor que coloque alguém nisso agora.
alerted-again = Está marcado como urgente, e um supervisor sabe que há pouco tempo.
alerted-overdue = Você já deveria ter recebido uma resposta, então avisei também um supervisor.
withdrawn = { $reference ->
    [none] Sem problema, encerrei o pedido.
   *[other] Sem problema, encerrei { $reference } como retirado.
} Se afinal precisar, é só escrever aqui.
merged = Desculpe a confusão. Fechei { $duplicate } como duplicado, e tudo continua em { $reference }.
passed-on = { $news ->
    [yes] Pedi uma atualização para você.
   *[no] Encaminhei a sua mensagem.
}
noted = { $reference ->
    [none] Obrigado, anotado.
   *[other] Obrigado, acrescentei isso a { $reference }.
}
noted-as-well = Acrescentei o que você disse a { $reference }.
noted-persists = Lamento que ainda não esteja resolvido. Acrescentei isso a { $reference }.
noted-unhappy = Lamento. Acrescentei o que você disse a { $reference }.
noted-not-over = Obrigado. Avisei quem cuida de { $reference } que não está resolvido, por isso continua aberto.
noted-loss = Sinto muito pela sua perda. Acrescentei isso a { $reference }, para sabermos o que está em jogo.
noted-worse = Lamento que tenha piorado. Acrescentei isso a { $reference }.
noted-thanks = É gentileza sua, e eu já repassei.
noted-unsure = Obrigado, repassei isso a quem cuidou de { $reference }. Se ainda houver algo a resolver, diga aqui e eu abro um chamado.
noted-closed = Obrigado, repassei isso.
noted-can-wait = Obrigado, acrescentei isso a { $reference }, e também que não há pressa.
person-will-follow-up = Obrigado pela paciência. Uma pessoa entrará em contato sobre { $reference }.
desk-closed = Estamos fechados agora. Reabertura: { $when }.

## Where a ticket stands

state-open = { $reference } está aberto{ $review ->
    [yes] , à espera de um supervisor
   *[no] {""}
}.
state-closed = { $reference } foi encerrado{ $outcome ->
    [fixed] {" "}como resolvido
    [no_fault] {" "}sem defeito encontrado
    [withdrawn] {" "}como retirado
    [duplicate] {" "}como duplicado
   *[other] {""}
}.
state-unassigned = Ninguém o assumiu ainda.
state-private = { $reference } está { $open ->
    [yes] aberto
   *[no] encerrado
}. Para os detalhes, pergunte-me por mensagem direta.
state-joined = Isto foi acrescentado a um ticket da sua equipe, { $reference }{ $open ->
    [yes] . Para ter notícias, pergunte no canal em que ele foi aberto.
   *[no] , e já está encerrado.
}
state-asking = Ainda não há ticket, porque não sei qual é o problema. O que acontece?
state-no-ticket = Não há ticket para isto. Se ainda não estiver bem, diga e eu abro um.
state-not-found = Não encontro um ticket sobre isso. Diga qual é o problema e eu verifico.
ticket-not-found = Não encontro um ticket seu com esse número, por isso encaminhei a sua pergunta à equipe.
tickets-open = Você tem { $count } tickets abertos:
open-here = { $count ->
    [0] Não há tickets abertos aqui.
    [1] Há um ticket aberto aqui:
   *[other] Há { $count } tickets abertos aqui:
}
open-here-latest = Estes são os { $count } mais recentes.
cancel-which = Para cancelar um, diga o número.
last-time-private = Está registrado{ $reference ->
    [none] {""}
   *[other] {" "}como { $reference }
}. Para os detalhes, pergunte-me por mensagem direta.
last-time-nothing = Não tenho registro de trabalho anterior sobre isso.
stage = { $stage ->
    [waiting_device] Estamos à espera de que o aparelho chegue.
    [waiting_parts] Estamos à espera de peças.
    [waiting_customer] Estamos à espera da sua resposta.
    [waiting_acceptance] Estamos à espera da sua resposta ao nosso orçamento.
    [waiting_colleague] Estamos à espera da resposta da pessoa que o comunicou.
    [waiting_approval] Estamos à espera de aprovação.
   *[ready] Está pronto para retirada.
}

## News from staff

news-stage = Novidades sobre { $reference }: { stage }
news-carried-on = { $old } foi retirado, por isso o seu relato continua como { $reference }.
news-reopened = Reabrimos { $reference }.
news-closed = { $reference } foi encerrado.
news-update = Novidades da nossa equipe:

## Quotes and approvals

go-ahead-ask = { $again ->
    [yes] Um lembrete, pois ainda não temos a sua resposta.{" "}
   *[no] {""}
}{ $kind ->
    [price] Este é o nosso orçamento para { $reference }:
   *[approval] A sua aprovação é necessária para { $reference }:
}
go-ahead-price = Preço: { $price }
go-ahead-valid = Válido até: { $date }
go-ahead-for = Pedido por { $asker }, para { $customer }.
go-ahead-how = Responda com um botão, por favor. Nenhum pagamento é cobrado aqui.
go-ahead-by-button = Para aceitar ou recusar o orçamento, use os botões dele.
button-accept = Aceitar
button-decline = Recusar
go-ahead-ended = { $status ->
    [accepted] Aceito por { $who }, { $when }.
    [declined] Recusado por { $who }, { $when }.
    [expired] O prazo expirou.
   *[withdrawn] Isto foi retirado.
}
go-ahead-not-yours = Só a pessoa a quem foi pedido pode responder. Nada mudou.
go-ahead-over = Isto já foi respondido ou retirado, ou expirou. Nada mudou.
news-approval = Novidades sobre { $reference }: { $status ->
    [waiting] É preciso aprovação, e já a pedimos.
    [accepted] Foi aprovado.
    [declined] Não foi aprovado.
   *[expired] Pedimos aprovação e não tivemos resposta a tempo.
}

## Ratings

rating-ask = Como foi a nossa ajuda?
button-good = Boa
button-bad = Não foi boa
rating-thanks = { $verdict ->
    [good] Agradecemos a sua avaliação.
   *[bad] Lamento que não tenha sido bom. Avisei um supervisor. Se algo ainda não estiver certo, diga aqui.
}
rating-not-yours = Só quem relatou isto pode avaliar.
rating-given = Isto já foi avaliado. Se algo mudou, escreva aqui.
news-second-look = Queremos resolver isto, por isso abrimos { $reference }.

## Promises

news-promise = { $reference ->
    [none] { news-update }
   *[other] Novidades sobre { $reference }:
}
promise-given = Nossa equipe prometeu: “{ $words }” { $moved ->
    [yes] O novo prazo é { $when }.
   *[no] O prazo é { $when }.
}
promise-passed = Nossa equipe prometeu: “{ $words }” O prazo era { $when }. Sinto muito: ele já passou, e não tenho registro de que foi feito.
promise-withdrawn = (a data informada aqui não consta mais)

## Known outages

outage-known = Lamento. Já sabemos disso, e incluí você entre os afetados.
outage-ongoing = Ainda não terminou.
outage-what = A falha é “{ $what }”.
outage-will-tell = Aviso quando terminar. Se o seu problema for outro, ou se precisar de uma pessoa, é só dizer.
outage-over = A falha que você relatou terminou. Se ainda não funcionar para você, diga aqui e eu abro um ticket.

## Holds

safety-advice = { $danger ->
    [fire] Pare de usar o aparelho agora, e mantenha todos longe dele e da fumaça. Se ele ainda estiver soltando fumaça, chiando ou queimando, ou se alguém estiver ferido, saia, feche a porta e ligue imediatamente para a emergência. Não o mova nem jogue água nele. Se já parou, corte a energia se for seguro, e não o carregue nem o ligue de novo.
    [battery] Pare de usar o aparelho agora: uma bateria danificada pode pegar fogo. Se for seguro, desligue-o, tire-o da tomada e deixe-o sobre uma superfície dura, longe de pessoas e de tudo o que possa queimar. Não o carregue, não o abra nem o pressione, e não o envie nem viaje com ele antes de falar conosco. Se ele chiar ou soltar fumaça, ou se alguém estiver ferido, afaste-se e ligue para a emergência.
    [mains] Pare de usar o aparelho agora. Corte a energia no quadro de luz antes de tocá-lo, depois tire-o da tomada, e não use o aparelho nem essa tomada até que sejam verificados. Quem levou um choque ou se queimou deve procurar orientação médica. Se houver fogo ou fumaça, afaste-se e ligue para a emergência.
    [cut] Pare de usar o aparelho agora e guarde-o onde ninguém possa tocar a borda cortante. Lave e cubra qualquer corte, e procure orientação médica se for fundo, tiver algo dentro ou continuar sangrando.
    [unnamed] Pare de usar o aparelho agora: ele pode não ser seguro. Se for possível sem risco, desligue-o, tire-o da tomada e deixe-o sobre uma superfície dura, longe de pessoas e de tudo o que possa queimar. Não o carregue, não o abra nem o pressione. Se houver fogo, fumaça ou feridos, afaste-se e ligue para a emergência.
   *[other] Pare de usar o aparelho agora. Se alguém estiver ferido, ou puder ter engolido uma pilha ou uma peça, ligue imediatamente para a emergência, mesmo que a pessoa pareça bem. Se houver fogo ou fumaça, afaste-se e ligue também. Caso contrário, se for seguro, desligue-o, tire-o da tomada e deixe-o sobre uma superfície dura, longe de pessoas e de tudo o que possa queimar. Não o carregue, não o abra nem o pressione.
}
leak-advice = Guarde a mensagem enviada e não volte a escrever ao destinatário por enquanto. Anote quem a recebeu, quando e o que continha. Se era um link, desative o compartilhamento.
first-step = { $step ->
    [cut_off] Segure o botão de ligar até desligar, ou tire o roteador da tomada: isso corta o acesso deles.
    [leave_message] Não clique em mais nada nessa mensagem, não responda nem a apague.
    [false_warning] Avisos assim são golpes. Não ligue para o número, não pague nem deixe ninguém acessar o aparelho. Feche o navegador ou reinicie o aparelho. Se alguém já ligou, me avise.
    [disconnect] Trate isso como um golpe. Desconecte o aparelho da rede agora e deixe-o ligado. Se ligarem de novo, desligue.
    [if_stranger] Se um estranho acessou o aparelho, ou se houver arquivos bloqueados ou alterados, desconecte-se da rede e deixe o aparelho ligado.
    [ransom] Leve isso a sério. Tire o cabo de rede ou desligue o Wi-Fi de cada computador afetado, e deixe-os ligados. Não pague, não responda e não apague nada.
    [if_file] Se abriu um arquivo, desconecte-se da rede e deixe o aparelho ligado.
    [deny_prompts] O certo é recusar qualquer pedido de acesso que você não tenha iniciado.
    [password] Troque a sua senha num aparelho de confiança, e em todos os lugares onde a usa, e encerre as outras sessões.
    [if_password] Se digitou uma senha, troque-a agora em outro aparelho.
    [approved] Essa aprovação pode ter deixado alguém entrar. Recuse as próximas.
    [misused] Provavelmente alguém está usando a sua conta. Diga a quem recebeu essa mensagem que não a abra.
    [sessions] Além da nova senha, encerre as outras sessões.
    [bank] Ligue agora para o seu banco, no número do seu cartão, e conte o que aconteceu. Se alguém ligar para você sobre isso, desligue.
    [if_bank] Se informou dados do cartão ou do banco, ou acessou o banco nesse meio-tempo, ligue para ele agora.
    [pass] Peça também à recepção ou à segurança que cancele o crachá.
   *[lock_device] Em outro aparelho, troque as suas senhas agora, começando pela do e-mail. Se houver um serviço de localização, bloqueie-o por lá. Não tente recuperá-lo por conta própria, e avise a polícia se foi roubado.
}
secret-advice = A sua mensagem parece conter uma senha, uma chave ou um número de cartão. Não guardei nenhuma cópia. Apague essa mensagem e troque a senha ou a chave, ou avise o emissor do cartão.
held-ticket = { $urgent ->
    [yes] { $reference } (urgente)
   *[no] { $reference }
}
held = Ficou registrado como { held-ticket }. Pedi a um supervisor que o analise pessoalmente.
held-already = Acrescentei isto a { held-ticket }, que aguarda um supervisor.
reviewed = Um supervisor analisou o caso e escalou { $reference }.

## History, corrections and erasure

erasure-how = Você pode fazer isso. Enviei o seu histórico por mensagem direta: clique lá em “Erase my history”. Tickets abertos e registros de reparo são apagados quando um supervisor concordar.
history-sent = Enviei o seu histórico por mensagem direta.

## Short notes within a conversation

i-am-a-bot = Sou um bot, não uma pessoa. Se preferir uma pessoa, basta dizer e eu chamo alguém.
needs-a-person = Vou chamar uma pessoa para ajudar com isso.
work-not-found = Não consigo ver esse serviço daqui, por isso vou pedir a uma pessoa que verifique.
sorry-for-the-wait = Lamento a espera.
fix-is-above = Os passos acima, para “{ $title }”, também podem ajudar no seu caso.
device-corrected = Obrigado, já corrigi. Trata-se deste aparelho: { $product }.
first-aid = { $mishap ->
    [passcode] Não tente mais códigos nem o restaure: erros demais podem apagar o que há nele.
    [liquid] Desligue-o, tire-o da tomada e não o carregue nem o ligue até que alguém o examine. Seque-o com um pano e deixe-o escorrer, sem calor nem arroz.
   *[failing_drive] Por favor, desconecte o disco e não volte a testá-lo, não o formate nem use ferramentas de reparo: a cada tentativa podem perder-se mais dados.
}
first-aid-again = { $mishap ->
    [passcode] { first-aid }
    [liquid] Mantenha-o desligado e fora do carregador até alguém o examinar. Arroz e calor não ajudam: o melhor é o ar livre.
   *[failing_drive] Deixe a unidade desconectada, e não tente de novo nem a formate.
}
safety-again = Deixe-o fora da tomada, não o use e mantenha-o longe de tudo o que possa queimar. Não o molhe, resfrie, pressione nem perfure. Se ele soltar fumaça ou alguém estiver ferido, afaste-se e ligue para a emergência.
safety-reminder = Por favor, não o use nem o carregue até que alguém o examine.
safety-surface = Confirme que está desligado e sobre uma superfície dura, longe de tudo o que possa queimar.
safety-travel = Não o transporte até um técnico dizer como. Até lá, deixe-o desligado e fora da tomada, sobre uma superfície dura.
