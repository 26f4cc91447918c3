"""One-line reviews, by language. They are model-written, and nothing was tuned on them."""

_LINES = {
    "de": """Sehr gute Qualität|Leider defekt angekommen|Viel zu teuer|Funktioniert nicht|Top Ware
        |Schnelle Lieferung, gerne wieder|Die App stürzt ständig ab|Passt perfekt|Nie wieder!
        |Kabel zu kurz|Preis-Leistung stimmt|Bin zufrieden|Super Service, danke|Schlechter Support
        |Login geht nicht mehr|Das Display flackert|Riecht nach Plastik|Alles bestens|Ganz okay
        |Nach zwei Wochen kaputt|Zimmer war sauber|Personal unfreundlich|Kann ich empfehlen
        |Größe fällt klein aus|Update hat alles schlimmer gemacht|Macht was es soll|Zu laut
        |Paket kam nie an|Mein Sohn liebt es|Die Farbe ist anders als im Bild|Tolles Hotel
        |Akku hält nicht lange|einfach nur schlecht|Geld zurück bitte|Gutes Handy|Hat geklappt
        |Anleitung fehlt|Werbung nervt|War in Ordnung|Absolute Katastrophe""",
    "es": """Muy buena calidad|Llegó roto|Demasiado caro|No funciona|Excelente producto
        |Envío rápido, todo perfecto|La app se cierra sola|Me encanta|No lo recomiendo
        |El cable es muy corto|Buena relación calidad precio|Estoy contento|Pésimo servicio
        |No puedo iniciar sesión|La pantalla parpadea|Huele a plástico|Todo bien|Regular, nada más
        |Se rompió en dos semanas|Habitación limpia|Personal poco amable|Talla pequeña
        |Cumple su función|Hace mucho ruido|El paquete nunca llegó|A mi hijo le gusta
        |El color no es el de la foto|Hotel genial|La bateria dura poco|malisimo no sirve
        |Quiero mi dinero|Buen teléfono|Faltan las instrucciones|Mucha publicidad|Una estafa
        |Fácil de usar|Tal como se describe|Volveré a comprar|No carga|Comida fría""",
    "fr": """Très bonne qualité|Arrivé cassé|Beaucoup trop cher|Ne fonctionne pas|Excellent produit
        |Envoi rapide, merci|L'appli plante sans arrêt|Parfait|Je ne recommande pas
        |Câble trop court|Bon rapport qualité prix|Je suis satisfait|Service client nul
        |Impossible de me connecter|L'écran clignote|Odeur de plastique|Rien à dire|Pas mal
        |En panne après deux semaines|Chambre propre|Personnel désagréable|Taille petit
        |Fait le job|Trop bruyant|Colis jamais reçu|Mon fils adore|Super hôtel
        |La couleur ne correspond pas|La batterie ne tient pas|tres decu|Remboursez-moi
        |Bon téléphone|Il manque la notice|Trop de pub|Une arnaque|Facile à utiliser
        |Conforme à la description|À éviter|Ne charge plus|Repas froid""",
    "en": """Great quality|Arrived broken|Overpriced|Doesn't work|Excellent product|Fast delivery
        |App crashes constantly|Perfect|Never again|Cable too short|Good value|Terrible service
        |Login broken|Screen flickers|Smells plasticky|No problems|Meh|Died after two weeks
        |Clean room|Rude staff|Runs small|Super noisy|Parcel never came|Son loves it|Nice café
        |Wrong colour|Battery dies fast|sooo glitchy|Refund pls|Decent phone|Manual missing
        |Total scam|Simple, intuitive interface|As described|Avoid|Won't charge|Cold pizza
        |Tacos were amazing|Laggy UI|A la carte menu is pricey""",
}
REVIEWS = {code: [line.strip() for line in text.split("|")] for code, text in _LINES.items()}
