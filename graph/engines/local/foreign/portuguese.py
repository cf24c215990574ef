"""Portuguese, of Brazil and of Portugal."""

from graph.engines.local.foreign.lexicon import Lexicon, denied, words
from graph.language.phrases import gap, phrases

_CELL = r"(?:baterias?|pilhas?|power ?bank)"
_THING = (
    rf"(?:{_CELL}|carregador|cabo|tomada|ficha|plugue|adaptador|portatil|notebook|computador"
    r"|celular|telemovel|telefone|tablet|carcaca|plastico|conector|fonte|aparelho)"
)
_SWOLLEN = r"(?:inch(?:ad[oa]s?|ou|ando|ar)|estuf(?:ad[oa]s?|ou|ando))"
_DANGER = rf"fumaca|fumo|fogo|chamas|faisc\w+|{_SWOLLEN}|queimad\w+|derret\w+|choques?"
_FILLER = (
    r"ha|houve|tem|teve|esta|sai|saiu|saindo|solta|deita|vi|vejo|parece|cheira|cheiro|a|de|o"
    r"|nenhum\w*|sinal|sinais|pegou|deu|da|levei|me|qualquer|bateria"
)
_LAWYER = r"advogad[oa]s?"

LEXICON = Lexicon(
    common=words("""
        o os as meu minha um uma do da na no em com que e esta estou nao sem para mas muito ja mais
        funciona liga carrega tenho preciso consigo quero ajuda continua tela ecra impressora
        computador telemovel celular teclado senha quebrado quebrada quando onde quanto nada
        problema ainda agora voces bateria carregador pedido
    """),
    thanks=words("obrigado obrigada obg valeu agradeco tchau"),
    greetings=words("ola oi bom boa"),
    padding=words("""
        muito muitissimo dia tarde noite a todos pela pelo por sua ajuda tudo bem perfeito otimo
        pessoal e resposta rapida atencao apoio mesmo de novo
    """),
    innocent=phrases(
        denied("nao|sem|nem|nunca|nenhum|nenhuma|nada de", _FILLER, _DANGER, "nem|ou"),
        r"(?:cinza|cor|cortina de|dete[c]?tor(?:es)? de) (?:fumaca|fumo)|(?:eu|yo|no) fumo",
        r"(?:simulacro|simulado|alarme|saida) de incendio|em choque|(?:anti|para)[ -]?choques?",
        rf"(?:sou|somos|escritorio de) {_LAWYER}",
        r"nao (?:quero|vou|pretendo|vamos) processar(?!.{0,40}\bmas\b)",
    ),
    safety=phrases(
        r"fumaca|fumo|fumeg\w+|fumac\w+|em chamas|labaredas?|incendi(?:o|ou)|faisc\w+",
        r"a arder|ardeu|(?:peg\w+|sai\w*|solt\w+) fogo",
        rf"(?:cheir\w+|odor){gap(2)}queimad\w+",
        rf"{_CELL}{gap(6)}(?:{_SWOLLEN}|deformad\w+|vaz(?:ando|ou)|a verter)",
        rf"{_SWOLLEN}{gap(2)}{_CELL}",
        rf"{_THING}{gap(4)}(?:derret\w+|explod(?:iu|ir|indo)|estourou|rebentou|{_SWOLLEN})",
        rf"(?:derreteu|explodiu|estourou){gap(1)}{_THING}",
        r"choques? ele[c]?tricos?|ele[c]?trocut\w+|fios? (?:desencapad|expost|descarnad)\w+",
        r"(?:lev\w+|tom\w+|apanh\w+|deu|da|dando|dar)(?:-me)? (?:um )?choques?",
        r"queim\w+(?:-me)? (?:a |o |os |as )?(?:minha |meu )?(?:mao|dedo|perna|pele|orelha)s?",
        rf"queimaduras?|engol\w+{gap(2)}{_CELL}",
    ),
    legal=phrases(
        rf"(?:meus?|minha|nossos?|nossa|(?:com|contratar|procurar|acionar) uma?) {_LAWYER}",
        r"(?:acao|acoes|medidas?|vias?|processo|providencias) (?:lega|judicia)(?:l|is)",
        r"processar (?:voces|vcs|voce|a (?:loja|empresa|vossa))|processa-l[oa]s|processar-vos",
        r"(?:te|vos|os|lhes) processar|(?:vou|vamos|irei) processar(?=[.!,]|$)",
        r"(?:na|a|para a|acionar a) justica|(?:para|em|a|ao|no) (?:o )?tribunal|pequenas causas",
        r"entrar com (?:uma acao|um processo)|procon|juizado|(?:a|na) (?:deco|asae)(?=[.!,]|$)",
    ),
)
