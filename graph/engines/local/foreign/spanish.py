"""Spanish."""

from graph.engines.local.foreign.lexicon import Lexicon, denied, words
from graph.language.phrases import gap, phrases

_CELL = r"(?:baterias?|pilas?|power ?bank)"
_THING = (
    rf"(?:{_CELL}|cargador|cable|enchufe|adaptador|portatil|ordenador|computadora?|laptop|movil"
    r"|celular|telefono|tablet|carcasa|plastico|conector|fuente|regleta|aparato|equipo)"
)
_SWOLLEN = r"(?:hinch\w+|inflad\w+|inflando\w*|inflo|abombad\w+|abultad\w+)"
_DANGER = (
    rf"humo|humea\w*|fuego|llamas|chisp\w+|{_SWOLLEN}|quemad\w+|derreti\w+|calambres?|descargas?"
    r"(?: electricas?)?"
)
_FILLER = (
    r"hay|ha|han|habido|se|me|esta|es|sale|salio|salido|echa|veo|ve|visto|parece|huele|olor|a|de"
    r"|nada|ningun\w*|senales|signos|tiene|da|dio|hace|suelta|saltan|la|el|bateria"
)
_LAWYER = r"abogad[oa]s?"

LEXICON = Lexicon(
    common=words("""
        el la los las mi mis un una del al que es esta estan con por para pero muy ya y se lo no
        funciona enciende prende arranca carga tengo necesito puedo quiero ayuda sigue pantalla
        impresora portatil ordenador movil teclado contrasena roto rota cuando donde cuanto nada
        problema todavia ahora hay bateria cargador pedido
    """),
    thanks=words("gracias agradezco adios saludos"),
    greetings=words("hola buenas buenos"),
    padding=words("""
        muchas muchisimas mil dias tardes noches a todos todo por la el su tu vuestra ayuda muy
        amable vale perfecto genial de nuevo y equipo respuesta rapida lo te se que tal un buen dia
    """),
    innocent=phrases(
        denied("no|sin|ni|nunca|tampoco|nada de", _FILLER, _DANGER, "ni|o"),
        r"(?:gris|color|cortina de|detector(?:es)? de|vend\w+) humo|(?:estoy|estamos) que echo \w+",
        r"(?:simulacro|alarma|salida) de incendios?|(?:estoy|estamos) (?:\w+ )?quemad\w+",
        rf"(?:soy|es|somos|(?:despacho|bufete) de) {_LAWYER}",
        r"no (?:quiero|voy a|pienso|vamos a) (?:demandar|denunciar)\w*(?!.{0,40}\bpero\b)",
    ),
    safety=phrases(
        r"humo|humea\w*|en llamas|(?:sal\w+|echa\w*|hubo) llamas|llamaradas?|incendi(?:o|ado|ando)",
        r"(?:prend\w+|cogio|agarro|sal\w+|echa\w*|hay) (?:en )?fuego|ardio|ardiendo|chisp\w+",
        rf"(?:huele|olor|olia|oliendo|oler){gap(2)}(?:quemad\w+|chamuscad\w+)",
        rf"{_CELL}{gap(6)}(?:{_SWOLLEN}|deformad\w+|gotea\w*|(?:pierde|suelta) (?:un )?liquido)",
        rf"{_SWOLLEN}{gap(2)}{_CELL}|(?:cargador|cable|enchufe|adaptador){gap(6)}fundi(?:o|do)",
        rf"{_THING}{gap(6)}(?:derreti\w+|derrit\w+|explot\w+|estall\w+|revent\w+|chamuscad\w+"
        rf"|quemando|{_SWOLLEN})",
        rf"(?:derritio|derretido|exploto|estallo|revento){gap(1)}{_THING}",
        r"descargas? electricas?|calambrazo|corrientazo|electrocut\w+|cables? pelados?",
        r"(?:me|le|nos) (?:ha )?(?:da|dio|dado|daba) (?:una? |la )?(?:calambre|descarga|corriente"
        r"|toque)s?",
        r"(?:me|le|se) (?:he |ha )?quem\w+ (?:la|el|los|las|un) (?:mano|dedo|pierna|piel|oreja)s?",
        rf"me (?:queme|he quemado)|quemaduras?|trag\w+{gap(2)}{_CELL}",
    ),
    legal=phrases(
        rf"(?:mis?|nuestros?|nuestra|con un|a un|con una) {_LAWYER}",
        r"(?:acciones|medidas|accion|via|vias) (?:legal|judicial)(?:es)?",
        r"(?:voy a|vamos a|pienso|tendre que|quiero) (?:demandar|denunciar(?! (?:el|un) robo))\w*",
        r"demandar(?:e|emos|l[eo]s?|os|te)|denunciar(?:e|emos|les?|los|os|te)",
        r"(?:poner|pondre|presentar\w*|interpon\w+)\w* una (?:demanda|denuncia)",
        r"(?:a|en|ante) (?:los |el )?(?:tribunales|juzgados?)|al juzgado|a juicio(?! de)",
        r"ante (?:un|el) juez",
        rf"(?:denuncia|queja|reclama|acudir|ire)\w*{gap(4)}(?:profeco|omic|sernac|a consumo"
        r"|(?:oficina|defensa) del consumidor)",
    ),
)
