//! The words that several steps of the reader know. Those of venues and kinds of meeting have their own files.

use crate::language::phrases::Phrases;

/// They end a clause as a comma does.
pub static BREAK_WORDS: Phrases = Phrases::new("so|because|cuz|coz|所以|因为");
/// Their dot ends nothing.
pub static ABBREVIATIONS: Phrases = Phrases::new("mr|mrs|ms|dr|prof|st|mt|no|rm|bldg|apt|conf|approx");

pub static ASKING: Phrases = Phrases::new(
    "please|pls|plz|kindly|let's|lets|let us|can you|can u|could you|could u|will you|would you|can we|could we|\
     shall we|should we|we should|can i|may i|i want|i'd like|id like|i would like|i'd love|i need|we need|need|want|\
     wanna|gonna|i'll|we'll|i'm|im|i am|we're|help me|how about|what about|fancy|try|set up|setup|set|schedule|\
     arrange|organise|organize|book|plan|put|pencil in|add|make|propose|suggest|fix|line up|have|having|grab|grabbing|\
     get|getting|do|doing|go|going|come|hop on|jump on|play|watch|meet up|meetup|meet|get together|see if|check if|\
     find out if|if he wants|if she wants|if they want|if he's free|if she's free|if he can|if she can|if they can|\
     if they're free|if he's|if she's|if they're|if he is|if she is|if they are|would|could|be|like|would like|\
     would love|is around|can do|can make|does|catch|set something up|set up something|is free|are free|wants|free|\
     up for|available|join me|join us|thinking|i'm thinking|was thinking|works for|\
     请帮我|帮我|帮忙|麻烦|麻烦你|请|给我|替我|我想|我要|想要|想|打算|准备|计划|能不能|可不可以|可以|安排|安排下|约|\
     约下|约个|约了|约好|约好了|预约|订|定|定个|组织|发起|有没有空|有空|有空吗|要不要|要不|不如|方不方便|方便吗|找个时间|找时间|\
     找个地方|说一声|说一下|说|说好|说好了",
);
pub static MEETING: Phrases = Phrases::new(
    "见|见面|见个面|见一面|见见|见一下|碰头|碰个头|碰面|碰个面|碰一下|碰|集合|会合|汇合|出发|等我|等你|不见不散",
);
pub static JOINING: Phrases = Phrases::new(
    "a|an|the|some|for|to|at|@|on|in|about|and|&|+|with|out|up|over|is|are|i|me|we|us|it|both|together|quick|quickly|\
     我|我们|咱们|咱|咱俩|我俩|一起|一块|一块儿|一下|个|在|去|来|到|就|那就|那|是|还是|的|了|出来|过来|好好|顺便|简单|\
     单独|当面|认真|正式|仔细|抽空|直接|开始|快速|再|先|用|通过|时间|时间是|时间定在|地点",
);
pub static COURTESIES: Phrases = Phrases::new(
    "hi|hey|hello|yo|ok|okay|oh|ah|uh|um|hm|hmm|well|just|maybe|perhaps|say|thanks|thank you|thx|ty|cheers|lol|\
     as usual|again|long time no see|good morning|good afternoon|good evening|originally|back|my time|doors|\
     早上好|上午好|下午好|晚上好|本来|原本|一趟|it's been a while|it's been ages|sounds good|works|would be great|\
     is fine|is good|is enough|is plenty|should do|tops|max|only|long|hopefully|probably|instead|if possible|if poss|if you can|\
     if that works|if that suits|or so|should only take|should take|work|\
     你好|嗨|哎|诶|嗯|哦|对了|吧|啊|呀|哈|哈哈|呗|啦|嘛|呢|哟|喔|吗|怎么样|咋样|如何|好吗|好不好|行吗|行不行|可以吗|\
     谢谢|谢啦|多谢|辛苦了|走起|搞起|好久不见|好久没见|好久没见了|就够|就够了|就行|就好|即可|足够|够了|大概|大约|左右|\
     差不多|预计|时长|那场|老规矩",
);
pub static FILLERS: [&Phrases; 4] = [&ASKING, &MEETING, &JOINING, &COURTESIES];

/// Words of grammar, which no name, title or unmarked place is made of. Being a closed class, the list can be whole.
pub static GRAMMAR: Phrases = Phrases::new(
    "i|me|we|us|you|u|he|him|she|it|they|them|his|her|their|my|our|your|its|this|that|these|those|who|whom|whose|\
     which|what|where|why|how|there|here|is|are|am|was|were|be|been|has|had|does|did|will|would|can|could|should|\
     shall|must|might|of|from|by|for|to|at|on|in|with|without|into|via|per|as|than|like|or|but|nor|not|no|yet|though|\
     although|also|too|else|other|another|any|all|each|either|neither|same|except|instead|plus|minus|re|about|\
     我|你|他|她|它|咱|的|了|吗|呢|不|没|别|很|太|都|也|还|又|就|才|再|把|被|让|给|替|帮|或|但|这|那|哪|谁|啥|什么|\
     怎么|是|有|要|想|能|得",
);

/// They undo or condition the whole request.
pub static UNDOING: Phrases = Phrases::new(
    "cancel|cancelled|canceled|call off|scrap|skip|drop|delete|remove|forget|decline|postpone|reschedule|move|moved|\
     push|pushed|shift|bump|delay|change|swap|rebook|don't|dont|do not|never|nevermind|nvm|no more|unless|if|whether|\
     provided|assuming|depending|depends|otherwise|in case|pending|tbd|tbc|not sure|remind|missed|\
     取消|推迟|推后|延后|延期|提前|改|挪|算了|不约|别约|不要约|不用|先别|如果|要是|假如|万一|除非|的话|否则|不然|\
     看情况|待定|再说|再定|不确定|不一定|提醒",
);
/// They offer a second place, or take the first back.
pub static OTHERWISE: Phrases = Phrases::new(
    "or|then|elsewhere|somewhere else|actually|wait|i mean|scratch that|rather|backup|closed|\
     不对|说错|换成|换到|关门|或|还是|然后|再去|换个地方|别的地方",
);
/// They place one time by another, or repeat it.
pub static SHIFTING: Phrases = Phrases::new(
    "before|after|afterwards|until|till|til|when|whenever|once|while|during|later|earlier|sooner|soon|asap|prior|\
     following|ahead of|every|daily|weekly|biweekly|fortnightly|monthly|recurring|same time|same day|his time|\
     her time|their time|local time|time zone|timezone|earliest|latest|this week|next week|sometime|some time|\
     some point|\
     之前|之后|以前|以后|前一|后一|前两|后两|过后|完|等他|等她|等我们|结束|课后|会后|饭后|班后|每|隔天|次日|第二天|\
     那天|当天|同一|几天|老时间|时候|当地时间|那边时间|时差|尽快|尽早|最晚|最早|早一点|晚一点|早点|晚点|早些|晚些|\
     迟一点|稍晚|稍后|趁|这周|本周|下周",
);
/// They tell of a length that has not been read.
pub static LASTING: Phrases =
    Phrases::new("hour|hours|hr|hrs|min|mins|minutes|all day|half a day|小时|分钟|个钟|钟头|半天|整天|全天|通宵");
/// They could stand for a day or an hour that is not said.
pub static TIMELY: Phrases = Phrases::new(
    "late|early|time|day|days|week|weeks|month|year|hour|hours|minutes|night|eve|next|last|now|then|birthday|bday|\
     anniversary|holiday|break|sunset|sunrise|sundown|dawn|dusk|dark|halftime|closing|opening|arrival|first thing|\
     happy hour|eod|cob|pre|post|spring|summer|autumn|winter|\
     前|后|早|晚|迟|天|日|周|月|年|号|点|时|刻|夜|午|节|假|等|现在|马上|立刻|待会|一会",
);
/// They hold a character of time, and say nothing about it.
pub static TIMELESS: Phrases = Phrases::new(
    "聊天|聊聊天|聊会天|周会|周报|月报|甜点|点心|点菜|吃点|喝点|聊点|买点|带点|有点|地点|重点|景点|日料|日本|日式|\
     细节|前端|后端|时尚|周边|周围|号码|会议号|提前订|提前排|提前预|提前到|改论文|改稿|改方案|修改|早饭|早餐|早茶|\
     午饭|午餐|晚饭|晚餐|下午茶|夜宵|宵夜|夜跑|早午餐",
);

/// They speak of somebody.
pub static SOMEBODY: Phrases = Phrases::new(
    "wife|husband|partner|girlfriend|boyfriend|gf|bf|fiance|fiancee|brother|sister|son|daughter|kid|kids|children|mom|\
     mum|mother|dad|father|parents|cousin|family|friend|friends|boss|colleague|colleagues|coworker|coworkers|\
     assistant|roommate|everyone|everybody|someone|somebody|anyone|others|guys|folks|gang|crew|invite|inviting|\
     include|including|cc|join|joins|joining|coming|along|as well|plus|other one|behalf|\
     老婆|老公|媳妇|爱人|太太|夫人|对象|朋友|儿子|女儿|孩子|爸|妈|父母|哥|姐|弟|妹|家人|家属|全家|一家|两口子|夫妇|\
     同事|同学|室友|老板|领导|助理|秘书|他们|她们|大家|其他人|别人|的人|几个|叫上|喊上|带上|拉上|加上|也来|也去|也叫|\
     别叫|叫|喊|不带",
);

/// What people wish of a table, and say in passing.
pub static WISHES: Phrases = Phrases::new(
    "something|somewhere|anything|nothing|quiet|cheap|casual|fancy|nice|cosy|cozy|spicy|light|vegetarian|vegan|halal|\
     kosher|gluten free|gluten-free|outdoor|outdoors|outside|indoors|seating|patio|window|view|table|booth|\
     private room|parking|budget|my treat|on me|i'm buying|i'll pay|split the bill|dress code|urgent|informal|\
     in person|face to face|ideally|preferably|each|a head|per person|pp|not too|pricey|expensive|loud|\
     安静|便宜|清淡|好吃|实惠|随意|正式|高档|包间|包厢|包房|靠窗|位子|位置|订位|停车|素食|清真|不要太|别太|不要|不吃|\
     要|辣|贵|吵|我请客|我请|我买单|我做东|请客|aa|aa制|人均|预算|以内|以下|最好|环境",
);
/// Before 一点 they make it "a little", not one o'clock.
pub static QUALITIES: Phrases = Phrases::new("宜|静|近|远|好|淡|辣|贵|大|小|快|多|少|式|档|高|单|意|松|喝|吃|聊");
pub static A_LITTLE: Phrases = Phrases::new("一点|一点儿|一些|点");
/// Before a number, they make it a sum or a count.
pub static BEFORE_COUNT: Phrases = Phrases::new(
    "$|£|€|¥|￥|under|below|less than|up to|budget|table for|party of|reservation for|人均|预算|不超过|每人",
);
/// After a number, they do the same.
pub static AFTER_COUNT: Phrases =
    Phrases::new("people|persons|ppl|pax|guests|of us|dollars|bucks|quid|euros|rmb|yuan|个人|人|位|块|块钱|元|以内");
pub static NUMERALS: Phrases = Phrases::new(
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|一|二|两|三|四|五|六|七|八|九|十|百|千",
);
/// A number directly after one of these belongs to it.
pub static WEEK: Phrases = Phrases::new("周|星期|礼拜|月|:");
pub static ORDINALS: Phrases = Phrases::new("st|nd|rd|th");
