"""Function words: articles, pronouns, prepositions, conjunctions, auxiliaries and bare adverbs.

The lists of Stopwords ISO hold subjects too, such as information, cuenta, Zeit and travail.
"""

NEGATIONS = {
    "en": "not never cant didnt doesnt dont isnt wont",
    "da": "ikke aldrig",
    "de": "nicht nie kein keine keinen",
    "es": "no nunca",
    "fr": "pas jamais",
    "it": "non mai",
    "nl": "niet geen nooit",
    "no": "ikke aldri",
    "pl": "nie nigdy",
    "pt": "não nunca",
    "ru": "не никогда",
    "sv": "inte aldrig",
    "zh": "不 不能 没有 无法",
}

FUNCTION_WORDS = {
    "en": """
about above across after afterwards again against al all almost alone along already also although
always am among amongst an and another any anybody anyhow anyone anything anyway anywhere are around
as at be became because become becomes becoming been before behind being below beside besides
between beyond both but by can cannot could did do does doing done down due during each eg either
else elsewhere enough especially et etc even ever every everybody everyone everything everywhere
except few first five for former four from further furthermore get gets go got had has have having
he hence her here hereby herein hers herself him himself his how however ie if in indeed instead
into is it its itself just last latter least less let ll made make makes many may me meanwhile might
mine more moreover most mostly much must my myself namely neither never nevertheless next no nobody
none nor not nothing now nowhere of off often on once one ones only onto or other others otherwise
our ours ourselves out over own per perhaps please quite rather re really same seem seemed seems
several shall she should since so some somebody somehow someone something sometimes somewhere still
such than that the their theirs them themselves then there thereby therefore therein these they this
those though three through throughout thus to together too toward towards two under unless until up
upon us use used uses using ve very via was we well were what whatever when whenever where whereas
whereby wherein wherever whether which whichever while who whoever whom whose why will with within
without would yes yet you your yours yourself yourselves
""",
    "da": """
ad af al aldrig alle allerede alligevel alt altid altså anden andet andre at bag bare begge blandt
blev blevet blive bliver blot burde både bør da de dem den denne dens der derefter deres derfor
derimod dermed desuden det dets dette dig din dine disse dit dog du efter egen eget egne ej eller
ellers en end endnu enhver er et ethvert flere fleste for foran fordi fra frem før først ganske
gennem gerne haft ham han hans har havde have hele heller helt hen hende hendes her hinanden hos hun
hvad hvem hver hverken hvert hvilke hvilken hvilket hvis hvor hvordan hvorfor hvornår igen igennem
ikke imellem imod ind inden indtil ingen intet især ja jeg jer jeres jo kan kun kunne langs lidt
lige ligesom man mange med meget mellem men mens mere mest mig min mindre mine mit mod må måske
måtte ned nej nemlig netop nogen noget nogle nok nu når ofte og også om omkring op os over på samme
sammen samt selv selvom siden sig sin sine sit skal skulle som stadig så sådan således thi til
tilbage trods ud uden under var ved vel vi via vil ville vor vore vores vort være været
""",
    "de": """
ab aber alle allem allen aller allerdings alles als also am an andere anderem anderen anderer
anderes ans auch auf aufs aus außer bei beide beiden beim bereits bin bis bist bitte da dabei
dadurch dafür dagegen daher damit danach dann daran darauf daraus darf darin darum darüber das dass
davon dazu daß dein deine deinem deinen deiner dem den denen denn dennoch der deren des deshalb
dessen dich die dies diese diesem diesen dieser dieses dir doch dort du durch dürfen eben ein eine
einem einen einer eines einige einigen einmal er erst es etwa etwas euch euer eure für ganz gar
gegen gegenüber gehabt gerade gewesen geworden gibt hab habe haben habt hast hat hatte hatten hier
hin hinter hätte hätten ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im immer in indem ins ist
ja je jede jedem jeden jeder jedes jedoch jemand jene jenen jener jetzt kann kannst kein keine
keinem keinen keiner konnte konnten können könnte könnten mal man manche mehr mein meine meinem
meinen meiner meines mich mir mit muss musste muß möchte möchten müssen nach nachdem neben nein
nicht nichts nie niemand noch nun nur ob obwohl oder oft ohne schon sehr sei seid sein seine seinem
seinen seiner seines seit selbst sich sie sind so sogar solche solchen soll sollen sollte sollten
sondern sonst sowie sowohl statt trotz um und uns unser unsere unserem unseren unserer unseres unter
viel viele vielen vieles vielleicht vom von vor wann war waren warum was weder wegen weil weiter
welche welchem welchen welcher welches wem wen wenig wenn wer werde werden wie wieder will wir wird
wo wollen wollte worden wurde wurden während wäre wären würde würden zu zum zur zurück zusammen zwar
zwischen über
""",
    "es": """
acá además ahora ahí al algo alguien alguna algunas alguno algunos algún allá allí ambas ambos ante
antes aquel aquella aquellas aquello aquellos aquí así aun aunque aún bajo bien cada casi como con
conmigo contra cual cuales cualquier cuando cuanto cuya cuyo cuál cuándo cuánto cómo de debe debemos
deben debo del demás dentro desde después donde durante dónde el ella ellas ello ellos en entonces
entre era eran eres es esa esas ese eso esos esta estaba estaban estamos estar estas este esto estos
estoy estuvo está están estás esté fue fuera fueron fui ha haber habido habrá había habían hace
hacia han has hasta hay haya hayan he hemos hubo incluso la las le les lo los luego me mediante
menos mi mientras mis misma mismas mismo mismos mucha muchas mucho muchos muy más mí mía mío nada
nadie ni ninguna ninguno ningún no nos nosotras nosotros nuestra nuestras nuestro nuestros nunca os
otra otras otro otros para pero poco podemos podría por porque pudo pueda puede pueden puedo pues
que quien quienes quién qué se sea sean según ser será serán sería si sido siempre siendo sin sino
sobre sois solo somos son soy su sus suya suyo sí sólo tal también tampoco tan tanto te tenemos
tener tengo tenido tenía ti tiene tienen toda todas todavía todo todos tras través tu tus tú un una
unas uno unos usted ustedes va vamos van vosotros voy vuestra vuestras vuestro vuestros ya yo él
éste
""",
    "fr": """
afin ai aient ainsi ait alors après as assez au aucun aucune auprès aura aurait auront aussi autant
autour autre autres aux avaient avais avait avant avec avez avoir avons ayant beaucoup bien car ce
ceci cela celle celles celui cependant certaines certains ces cet cette ceux chacun chacune chaque
chez ci comme comment contre dans de depuis des dois doit doivent devons donc dont du durant dès
déjà elle elles en encore enfin ensuite entre envers es est et eu eux faire fait faut fut ici il ils
jamais je jusqu jusque la laquelle le lequel les lesquelles lesquels leur leurs lors lorsqu lorsque
lui là ma mais malgré me mes moi moins mon même mêmes ne ni non nos notre nous on ont or ou oui où
par parce parfois parmi pas pendant peu peut peuvent peux plus plusieurs plutôt pour pourquoi
pourtant pouvez pouvons puis puisqu puisque qu quand que quel quelle quelles quelqu quelque quelques
quels qui quoi rien sa sans se selon sera serait seront ses seulement si soi soient soit sommes son
sont sous souvent suis sur surtout ta tandis tant te tel telle telles tels tes toi ton toujours tous
tout toute toutes trop très tu un une va vais vers via voici voilà vont vos votre vous ça étaient
étais était étant été êtes être
""",
    "it": """
abbia abbiamo ad agli ai al alcune alcuni all alla alle allo allora altra altre altri altro anche
ancora anzi attraverso avere avete aveva avevano avevo avrà avuto che chi ci ciascuno cioè ciò coi
col coloro come con contro così cui da dagli dai dal dall dalla dalle dallo degli dei del dell della
delle dello dentro deve devo devono di dobbiamo dopo dove dunque durante ecco ed egli era erano ero
essa esse essere essi esso fa fino forse fosse fra fu già gli ha hai hanno ho il in infatti inoltre
invece io la le lei li lo loro lui là lì ma mai me meno mentre mi mia mie miei mio molta molte molti
molto ne negli nei nel nell nella nelle nello nessuna nessuno niente no noi non nostra nostre nostri
nostro nulla né ogni ognuno oltre oppure ormai per perché perciò però più poco poi possiamo posso
possono presso proprio pur pure può qua qualche qualcosa qualcuno quale quali quando quanti quanto
quasi quei quel quell quella quelle quelli quello quest questa queste questi questo qui quindi
sarebbe saranno sarà se sempre senza si sia siamo siano siete solo soltanto sono sopra soprattutto
sotto sta stanno stata stati stessa stessi stesso sto su sua sue sugli sui sul sull sulla sulle suo
suoi sé sì tale tali tante tanti tanto te ti tra troppo tu tua tue tuo tuoi tutta tuttavia tutte
tutti tutto un una uno verso vi viene voi vostra vostri vostro
""",
    "nl": """
aan achter af al alle alleen alles als altijd ander andere ben bent bij binnen boven buiten daar
daarbij daarna daarom dan dat de deze die dit doch doen door dus echter een eens elk elkaar elke en
er even geen gehad geweest geworden haar had hadden heb hebben hebt heeft heel hem hen het hier hij
hoe hoewel hun ieder iedere iedereen iemand iets ik in is ja je jij jou jouw jullie kan kon konden
kun kunnen kunt maar mag me mee meer men met mij mijn moest moet moeten mogen na naar naast nee
niemand niet niets nog nooit nu of om omdat onder ons onze ook op over reeds sinds sommige soms
steeds te tegen ten ter terwijl tijdens toch toe toen tot tussen uit uw vaak van vanaf vanuit veel
via volgens voor vooral waar waarin waarom wanneer want waren was wat we weer wel welk welke werd
werden wie wij wil willen word worden wordt zal ze zeer zelf zelfs zich zij zijn zo zoals zodat
zonder zou zouden zullen
""",
    "no": """
aldri alle allerede alltid alt altså andre annen annet at av bak bare begge blant ble blei bli blir
blitt burde både bør da de deg dei dem den denne der dere deres derfor dermed dersom det dette din
dine disse ditt du eg egen eget egne ei eit eller ellers en enda enn ennå er et etter flere for
foran fordi fra fram frem før ganske gjennom gjerne ha hadde ham han hans har hatt hele heller helt
henne hennes her hos hun hva hvem hver hverandre hvert hvilke hvilken hvis hvor hvordan hvorfor
igjen ikke ikkje ingen inn innen ja jeg jo kan kanskje kun kunne like likevel litt man mange med meg
meget mellom men mens mer mest min mine mitt mot mye må måtte ned nei noe noen nok nå når ofte og
også om opp oss over på rundt samme sammen seg selv si siden sin sine sitt skal skulle slik slike
som så til tilbake under ut uten var ved vel vi vil ville vår våre vårt være vært
""",
    "pl": """
aby albo ale ani aż bardzo bez bo bowiem by bym był była było były byli być będzie będą będę chociaż
choć ci ciebie cię co coś czy czyli czym dla dlaczego dlatego do dopiero gdy gdyby gdyż gdzie go ich
ile im inne inny innych iż ja jak jaka jaki jakie jako je jeden jedna jednak jedno jego jej jemu
jest jestem jesteś jesteśmy jeszcze jeśli jeżeli już ją każdy kiedy kilka kto ktoś która które
którego której który których którym którzy ku lecz lub ma mają mam mamy mi mimo między mnie mną mogą
mogę moi moich moim moja moje mojego mojej moją może można mu musi my mój na nad nam nami nas nasz
nasza nasze naszego naszej naszych nawet nic nich nie niego niej nigdy nim nimi niż nią od on ona
one oni ono oraz po pod podczas ponad ponieważ poza przecież przed przez przy również sam sama się
sobie sobą swoich swoje swojej swój są ta tak taka taki takie także tam te tego tej temu ten teraz
też to tobie tu tutaj twoja twoje twój ty tych tylko tym tą tę wam was wasz we według wiele wielu
więc więcej wszyscy wszystkich wszystkie wszystko wtedy wy za zawsze zaś ze został została zostało
że żeby
""",
    "pt": """
agora ainda algo alguma algumas alguns algum alguém ali além ambos antes ao aos apenas após aquela
aquelas aquele aqueles aqui aquilo as assim através até aí bem cada com como contra cujo cuja da das
de dela delas dele deles dentro depois desde dessa desse desta deste deve devem disso do dos durante
ela elas ele eles em embora enquanto entre então era eram essa essas esse esses esta estamos estar
estas estava estavam este estes estou está estão eu foi for foram fosse fui havia houve há isso isto
já lhe lhes lá mais mas me menos mesma mesmo meu meus mim minha minhas muita muitas muito muitos na
nada nas nem nenhum nenhuma nessa nesse nesta neste ninguém no nos nossa nossas nosso nossos num
numa nunca não nós onde os ou outra outras outro outros para pela pelas pelo pelos perante pode
podem podemos pois por porque porém posso pouco pra quais qual qualquer quando quanto quase que quem
se seja sejam sem sempre sendo ser seria será serão seu seus si sido sim sob sobre somos sou sua
suas são só tal também tanto te tem temos tenho ter teu teve ti tinha toda todas todo todos tu tua
tudo tão têm um uma umas uns vai vamos você vocês vos vou vão às
""",
    "ru": """
без более будем будет будто буду будут бы был была были было быть вам вами вас ваш ваша ваше вашего
вашей ваши вдруг ведь весь во вот всего всегда всей всем всех все всю вся всё вы где да даже для до
должен должна должны другие другой других его ее ей ему если есть еще ещё её же за зачем здесь из
или им именно ими иногда их каждый как какая какие какой ко когда кого конечно которая которого
которое которой которые который которых кроме кто куда ли либо лишь между менее меня мне много мной
мог могу могут мое моего моей моем может можно мои мой мою моя моё мы на над надо нам нами нас наш
наша наше нашего нашей наши наших не него нее ней нельзя нем несколько нет неё ни нибудь никогда
никто ним них ничего но ну нужно об однако около он она они оно опять от очень перед по под пока
после потом потому почему почти поэтому при про просто сам сама сами свое своего своей свои своих
свой свою себе себя сейчас со совсем та так такая также такие такой там твой те тебе тебя тем теперь
тех то тогда того тоже той только том тот ту тут ты уж уже хоть хотя чего чем через что чтобы эта
эти этим этих это этого этой этом этот эту
""",
    "sv": """
aldrig alla allt alltid alltså andra annan annat att av bakom bara bland blev bli blir blivit borde
både båda bör de dem den denna deras dess dessa dessutom det detta dig din dina ditt dock du där
därför då efter egen eget egna ej eller en enligt er era ert ett fler flera fram från för före
ganska genom ha hade haft han hans har hela heller helt henne hennes hon honom hos hur här icke igen
in inför inga ingen inget innan inom inte ja jag ju kan kanske kring kunde kunna kunnat lite man med
medan mellan men mer mest mig min mina mitt mot mycket många måste ned nej ner ni nog nu när någon
något några och också ofta om oss på redan samma samt sedan sig sin sina sitt själv själva ska skall
skulle som så sådan sådana sådant till tills trots under upp ur ut utan vad var vara varandra varför
varit varje vars vem vi vid vilka vilken vilket vill väl vår våra vårt än ändå ännu är även åt över
""",
}
