"""French."""

from graph.engines.local.foreign.lexicon import Lexicon, denied, words
from graph.language.phrases import gap, phrases

_CELL = r"(?:batteries?|piles?|accus?)"
_THING = (
    rf"(?:{_CELL}|chargeur|cable|prise|multiprise|adaptateur|portable|ordinateur|ordi|pc|telephone"
    r"|tablette|coque|plastique|connecteur|alimentation|appareil|imprimante|ecran)"
)
_SWOLLEN = r"(?:gonfl\w+|bombee?s?|enflee?s?)"
_DANGER = rf"fumees?|feu|flammes?|etincelles?|{_SWOLLEN}|brulee?|fondue?|decharge(?: electrique)?"
_FILLER = r"de|d|du|la|le|l|vu|pris|recu|eu|odeur|signes?|traces?|air|ete|tout|batterie|aucune?"
_LAWYER = r"avocate?s?"

LEXICON = Lexicon(
    common=words("""
        a de d l sur
        le la les mon ma mes un une du des je j il elle est ne n pas plus et avec pour mais tres ca
        que qui vous fonctionne marche allume demarre ai besoin peux aide toujours ecran imprimante
        ordinateur clavier souris passe casse cassee quand combien rien probleme panne depuis
        batterie chargeur commande
    """),
    thanks=words("merci remercie revoir cordialement"),
    greetings=words("bonjour bonsoir salut coucou bonne"),
    padding=words("""
        beaucoup bien mille infiniment un grand a tous toute toutes vous toi je pour votre ton l
        aide parfait super encore et equipe journee soiree au reponse rapide la tout le monde
    """),
    innocent=phrases(
        denied("pas|sans|ni|aucune?|jamais", _FILLER, _DANGER, "ni|ou"),
        r"ne (?:fume|brule|gonfle) pas|(?:je|on) fume|(?:gris|verre|noir|saumon) fume",
        r"(?:detecteurs?|ecran) de fumee|pare[ -]feu|feu vert|(?:exercice|alarme) (?:d )?incendie",
        rf"(?:suis|est|cabinet d) {_LAWYER}|(?:prix|facture|devis) (?:\w+ )?gonfl\w+",
        r"pas (?:porter plainte|vous poursuivre)(?!.{0,40}\bmais\b)",
    ),
    safety=phrases(
        rf"fumees?|(?:{_THING}|ca|il|elle|qui){gap(2)}fum(?:e|ait)|(?:a|de) fumer|etincelles?",
        r"(?:pris|prend|prendre|en) feu|flammes?|enflamm\w+|incendie",
        rf"(?:sent\w*|odeur){gap(2)}(?:brulee?|crame|roussi)",
        rf"{_CELL}{gap(6)}(?:{_SWOLLEN}|deformee?|fuit|coule|double de volume)",
        rf"{_SWOLLEN}{gap(2)}{_CELL}|pris (?:le jus|une chataigne)",
        rf"{_THING}{gap(4)}(?:fondue?|fondre|explose|eclate|a brule|{_SWOLLEN})",
        r"(?:decharge|choc)s? electriques?|electrocut\w+|electrise\w*|coup de jus|fils? denudes?",
        r"(?:pris|recu|prends|donne|envoie|envoye) (?:une|des) (?:\w+ )?decharges?",
        rf"(?:me suis|m a|s est) brulee?|brulures?|avale\w*{gap(2)}{_CELL}",
    ),
    legal=phrases(
        rf"(?:mon|mes|notre|nos|(?:contacter|prendre|consulter|saisir|a|par) un) {_LAWYER}",
        r"(?:port\w+|depos\w+) (?:une )?plainte|mise en demeure|en justice",
        r"(?:action|poursuite|procedure|recours|voie|suite)s? (?:judiciaire|legale|juridique)s?",
        r"vous (?:poursuivr\w+|assign\w+ devant)|(?:engag|entam)\w+ des poursuites",
        r"(?:au|devant le|devant les|saisir\w* le) (?:tribunal|tribunaux|juge|mediateur)",
        r"dgccrf|repression des fraudes|(?:faire|intenter) un proces",
    ),
)
