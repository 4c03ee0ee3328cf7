//! The words that people say around a time. They name none, so a time that is found in a sentence ends at them.

use super::token::Token::{self, *};

/// Written like `lexicon::WORDS`.
pub const TALK: &[(&str, &[Token])] = &[
    ("i|i am|am i|may i|may we|i'm|im|i'd|i'll|we|we're|you|u|me|for me|for us|it|it's|its|is|be|are|does", &[Aside]),
    ("can we|can you|can u|could|would|should|shall|let's|lets|meet|meet up|see you|see u|cu|i said", &[Aside]),
    ("i think|i guess|i reckon|thinking|i was thinking|probably|prob|probs|prolly|likely|hopefully", &[Aside]),
    ("ideally|preferably|tentatively|like|ugh|hey|yes|yeah|yep|sure|alright|lol|haha|idk", &[Aside]),
    ("pls|plz|thanks|thx|if possible|if you can|if that works|if that's ok|if that suits|if you're free", &[Aside]),
    ("or thereabouts|or something|give or take|prompt", &[Aside]),
    ("我|你|您|我们|咱|咱们|你看|我看|我想|我觉得|我说|那|就|就是|就在|先|把|请|麻烦|等|那会儿|那会", &[Aside]),
    (
        "定|定在|暂定|初定|安排|安排在|放在|放到|最好|尽量|可能|也许|应该|估计|预计|计划|打算|时间是|时间定在|找个",
        &[Aside],
    ),
    (
        "见|见面|碰面|碰头|碰个头|见个面|别迟到|集合|一定|不见不散|谢谢|了|啦|哈|呀|哦|噢|喔|嘛|呗|咯|喽|哟|的话|如果可以",
        &[Aside],
    ),
    ("really|sadly|unfortunately|anymore|after all|临时|突然|刚好|正好|实在|真的|不好意思|抱歉", &[Aside]),
    ("um|umm|uhm|uh|uhh|er|erm|err|hm|hmm|hmmm|ah|well|oh,|那个|,哦,|,噢,|嗯|呃|额|唔|哎|诶|欸", &[Pause]),
    ("how about|what about|how's|hows|say|let's say|lets say|do|can do|try|go with|go for|so|then|instead", &[Chat]),
    (
        "works|would work|work for|work for you|work for me|suits|fine|good|ok|okay|better|best|free|sounds good",
        &[Chat],
    ),
    ("perhaps|possibly|long|slot|that'd work|that works|works for you|ok for you|good for you", &[Chat]),
    (
        "怎么样|怎样|咋样|如何|好吗|好的|好吧|好了|好不|好不好|行|行不|行不行|成吗|可以|可以不|可不可以|也行|也可以|没问题",
        &[Chat],
    ),
    ("方便|方便不|方不方便|有空|有空不|有空没|有没有空|有时间|合适|比较好", &[Chat]),
    ("那就|那么|要不|要不然|不如|干脆|就够|够|就行|吗|呢|啊", &[Chat]),
    ("takes|take|will take|lasts|runs|allow|need|needs|expect|block|book|budget|up to|at most|max|tops", &[Lasting]),
    (
        "quick|a quick|call|meeting|chat|session|total|in total|duration|only|enough|keep it to|no more than|not more than",
        &[Lasting],
    ),
    (
        "要|需要|需|用|花|占用|留|预留|最多|顶多|一共|总共|搞定|会|短会|会议|吃|喝|玩|开|打|练|逛|坐|待|唱|跑|讲|讨论",
        &[Lasting],
    ),
    ("不超过|只要|只需|只需要|看|学|走|聊聊|坐坐", &[Lasting]),
    ("开个|聊个|谈个|吃个|喝个|玩个|打个|练个|逛个|坐个|待个|唱个|跑个", &[Lasting]),
    ("结束|散|散会|为止|截止", &[Finish]),
    ("一会|一会儿|待会|待会儿|呆会|呆会儿|等会|等会儿|等一会|等一会儿|等下|等一下|过会|过会儿|稍后", &[Presently]),
    ("later on", &[Presently]),
    ("一起|一下|一点点|一直|一些", &[Foreign]),
    // Seldom meant as exactly two.
    ("过两天|couple of days|couple days|couple of weeks|couple weeks", &[Foreign]),
    // A greeting names no part of the day, and the other side's clocks are not known.
    ("good morning|good afternoon|good evening|good night|for you|你的|您的", &[Foreign]),
    // The evening of that day, or of the day before.
    ("eve of", &[Foreign]),
    // "Oh no, it is", or "oh, it is not".
    ("哦不是|噢不是|啊不是", &[Foreign]),
    ("not|instead of|rather than|不是|不要|别", &[Not]),
    ("can't|cant|cannot|can't do|cant do|cannot do|can't make|cant make|can't make it|cant make it", &[Cannot]),
    ("busy|skip|forget|forget about|scrap|scratch|cancel|never mind|nevermind|nvm|取消", &[Cannot]),
    ("was|originally|was originally|was going to be|原定|原定于|原来|原本|本来|原计划|本来说|说好", &[Formerly]),
    ("doesn't work|doesnt work|does not work|won't work|wont work|won't do|is out|'s out|is off|'s off", &[Bad]),
    (
        "no good|is not good|isn't good|is bad|'s bad|is full|is booked|is packed|is tough|is tricky|too early|too late|too soon",
        &[Bad],
    ),
    ("不行|不行的话|不行就|不可以|没空|没时间|有事|有会|有课|不方便|不合适|不太行|不成", &[Bad]),
    ("来不及|来不了|去不了|赶不上|要加班|加班|太早|太晚|太赶|有点早|有点晚|有点赶", &[Bad]),
    ("no|nope", &[No]),
    ("i mean|i meant|meant|actually|sorry|oops|wait|no wait|no,|no no|make that|make it|or rather|or better", &[Fix]),
    ("wait a minute|wait a sec|wait a second|hang on|hold on|oh no|oh wait|typo|or actually", &[Fix]),
    ("scratch that|scrap that|forget that|forget it|correction|my bad|on second thought|on second thoughts", &[Fix]),
    ("push to|push it to|pushed to|push back to|pushed back to|postpone to|postponed to|, now|but now", &[Fix]),
    (
        "改|改成|改到|改为|改在|改回|换|换成|换到|挪到|移到|调到|调整到|调整为|推到|推迟到|推迟至|推后到|延到|延后到",
        &[Fix],
    ),
    ("延期到|顺延到|提前到|提前至|,现在|错了|说错了|打错了|写错了|记错了|我是说|应该是|更正|算了", &[Fix]),
    ("不,|不对|哦不|哦不对|哦不是,|噢不|噢不对|啊不|啊不对|啊不是,", &[Fix]),
    ("move|moved|moving|change|changed|switch|switched|shift|bump|bumped|reschedule|rescheduled", &[Change]),
    ("but|是|而是|但|但是", &[But]),
];
