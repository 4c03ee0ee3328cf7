//! A video arrives without its location, and with every frame where it was.

use super::noise;
use crate::support::{Hub, friends};

const PLACE: &[u8] = b"+31.2304+121.4737/";
const FRAMES: &[u8] = b"the frames, which may spell \0\0\0\x10loci or anything";

fn boxed(name: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [&numbers(&[contents.len() + 8]), name, &contents].concat()
}

fn numbers(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

/// Each chunk has one sample.
fn track(id: usize, handler: &[u8], description: &[u8], size: usize, chunks: &[usize]) -> Vec<u8> {
    let tables = [
        boxed(b"stsd", &[&numbers(&[0, 1]), description]),
        boxed(b"stsc", &[&numbers(&[0, 1, 1, 1, 1])]),
        boxed(b"stsz", &[&numbers(&[0, size, chunks.len()])]),
        boxed(b"stco", &[&numbers(&[0, chunks.len()]), &numbers(chunks)]),
    ];
    let information = boxed(b"minf", &[&boxed(b"stbl", &[&tables.concat()])]);
    let media = boxed(b"mdia", &[&boxed(b"hdlr", &[&[0; 8], handler]), &information]);
    boxed(b"trak", &[&boxed(b"tkhd", &[&numbers(&[0, 0, 0, id])]), &media])
}

/// With its location wherever a phone or camera puts one.
fn film() -> Vec<u8> {
    let start = boxed(b"ftyp", &[b"qt  \0\0\0\0"]);
    let subtitle = [b"\0\x19$GPRMC,", PLACE].concat();
    let block = boxed(b"free", &[b"GPS ", PLACE]);
    let samples: [&[u8]; 7] = [FRAMES, PLACE, PLACE, PLACE, &subtitle, &block, b"\0\x05Hello"];
    let at = |index: usize| start.len() + 8 + samples[..index].concat().len();
    let value = |value| boxed(b"data", &[&numbers(&[1, 0]), value]);
    let keys = [&b"com.apple.quicktime.make"[..], b"com.apple.quicktime.location.ISO6709"];
    let apples = [
        boxed(b"hdlr", &[&[0; 8], b"mdta"]),
        boxed(b"keys", &[&numbers(&[0, 2]), &keys.map(|key| boxed(b"mdta", &[key])).concat()]),
        boxed(b"ilst", &[&boxed(&numbers(&[1]), &[&value(b"Apple")]), &boxed(&numbers(&[2]), &[&value(PLACE)])]),
    ];
    let tags = [boxed(b"\xA9xyz", &[&value(PLACE)]), boxed(b"\xA9nam", &[&value(b"A title")])].concat();
    let user_data = [b"\xA9xyz", b"loci", b"XMP_", b"NCDT"].map(|name| boxed(name, &[PLACE])).concat();
    let movie = [
        boxed(b"mvhd", &[&[0; 100]]),
        track(1, b"vide", &boxed(b"avc1", &[]), FRAMES.len(), &[at(0)]),
        track(2, b"meta", &boxed(b"gpmd", &[]), PLACE.len(), &[at(1), at(2)]),
        track(3, b"meta", &boxed(b"mebx", &[keys[1]]), PLACE.len(), &[at(3)]),
        track(4, b"sbtl", &boxed(b"tx3g", &[]), subtitle.len(), &[at(4)]),
        track(5, b"sbtl", &boxed(b"tx3g", &[]), 7, &[at(6)]),
        boxed(b"gps ", &[&numbers(&[0, 1, at(5), block.len()])]),
        boxed(b"meta", &[&apples.concat()]),
        boxed(b"udta", &[&user_data, &boxed(b"meta", &[&[0; 4], &boxed(b"ilst", &[&tags])])]),
    ];
    // Its one sample follows it, behind the header of another `mdat`.
    let fragment = |offset| {
        let run = boxed(b"trun", &[&numbers(&[0x201, 1, offset, PLACE.len()])]);
        boxed(b"moof", &[&boxed(b"traf", &[&boxed(b"tfhd", &[&numbers(&[0x2_0000, 2])]), &run])])
    };
    let rest = [boxed(b"moov", &[&movie.concat()]), fragment(fragment(0).len() + 8), boxed(b"mdat", &[PLACE])];
    [start.clone(), boxed(b"mdat", &samples), rest.concat()].concat()
}

fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part)
}

#[track_caller]
fn assert_only_the_location_has_gone(taken: &[u8], sent: &[u8]) {
    assert_eq!((sent.len(), find(sent, b"31.2304")), (taken.len(), None));
    for kept in [&FRAMES[..20], b"Hello", b"Apple", b"quicktime.make", b"A title", b"stco", b"trun"] {
        assert_eq!(find(sent, kept), find(taken, kept));
    }
}

#[test]
fn a_video_and_the_film_in_a_motion_photo_lose_their_location() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let xmp = 0xbe7acfcb_97a9_42e8_9c71_999491e3afac_u128.to_be_bytes();
    // The last of these lies across two of the buffers in which a file is copied.
    let padding = boxed(b"mdat", &[&noise(super::MIB - film().len() - 80)]);
    let video = [film(), padding, boxed(b"uuid", &[&xmp, PLACE]), boxed(b"skip", &[&PLACE.repeat(9)])].concat();
    let photo = [boxed(b"ftyp", &[b"heic\0\0\0\0"]), boxed(b"mdat", &[b"pixels"]), boxed(b"mpvd", &[&film()])].concat();
    let ids = [&video, &photo].map(|taken| alice.send_file("老王", "taken", taken));
    wang.ok(&["check"]);
    let [sent_video, sent_photo] = ids.map(|id| wang.saved(&id));
    assert_only_the_location_has_gone(&video, &sent_video);
    assert_only_the_location_has_gone(&photo, &sent_photo);
    assert!(find(&sent_video, &[&b"\0\x19"[..], &[b' '; 25]].concat()).is_some(), "the subtitle is still one");
    assert!(find(&sent_video, FRAMES).is_some() && find(&sent_photo, b"pixels").is_some());
}

fn element(id: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [id, &(0x4000 | contents.len() as u16).to_be_bytes(), &contents].concat()
}

#[test]
fn a_drones_subtitles_in_matroska_are_emptied_and_others_stay() {
    const POSITION: &[u8] = b"[iso : 100] [latitude: 48.8584] [longitude: 2.2945]";
    const CLUSTER: &[u8] = b"\x1F\x43\xB6\x75";
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let track =
        |number, codec: &[u8]| element(b"\xAE", &[&element(b"\xD7", &[&[number]]), &element(b"\x86", &[codec])]);
    let tracks = [track(1, b"V_VP9"), track(2, b"S_TEXT/UTF8"), track(3, b"S_TEXT/ASS")].concat();
    let video = |text: &[u8], checksum_id: &[u8], damage: &[u8]| {
        let blocks = [
            element(b"\xA3", &[b"\x81\0\0\0", FRAMES]),
            element(b"\xA3", &[b"\x82\0\0\0", text]),
            element(b"\xA0", &[&element(b"\xA1", &[b"\x83\0\0\0", b"0,0,Default,,0,0,0,,", text])]),
            element(b"\xA3", &[b"\x82\0\0\0Follow the GPS (if it works)"]),
        ]
        .concat();
        let cluster = element(CLUSTER, &[&element(checksum_id, &[&[0; 4]]), damage, &blocks]);
        let live = [CLUSTER, b"\xFF", &blocks].concat().repeat(12);
        let segment = element(b"\x18\x53\x80\x67", &[&element(b"\x16\x54\xAE\x6B", &[&tracks]), &cluster, &live]);
        [element(b"\x1A\x45\xDF\xA3", &[]), segment].concat()
    };
    let sent = |video: &[u8]| alice.saved(&alice.send_file("老王", "a.mkv", video));
    assert!(sent(&video(POSITION, b"\xBF", b"")) == video(&[b' '; POSITION.len()], b"\xEC", b""));
    for damage in [&b"\0\0"[..], b"\x99\x7F\xF0"] {
        let ordinary = video(b"Hello", b"\xBF", damage);
        assert!(sent(&ordinary) == ordinary);
        alice.write_file("a.mkv", video(POSITION, b"\xBF", damage));
        alice.run(&["send", "老王", "--file", "a.mkv"]).ends(1, "damaged");
    }
}

#[test]
fn a_video_that_was_converted_to_matroska_loses_the_tag_that_it_brought_along() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let tag = |name, value| element(b"\x67\xC8", &[&element(b"\x45\xA3", &[name]), &element(b"\x44\x87", &[value])]);
    let video = |checksum_id: &[u8], name, place| {
        let both = element(b"\x73\x73", &[&tag(&b"TITLE"[..], &b"A title"[..]), &tag(name, place)]);
        let tags = element(b"\x12\x54\xC3\x67", &[&element(checksum_id, &[&[0; 4]]), &both]);
        let segment = element(b"\x18\x53\x80\x67", &[&element(b"\x1F\x43\xB6\x75", &[FRAMES]), &tags]);
        [element(b"\x1A\x45\xDF\xA3", &[]), segment].concat()
    };
    let sent = alice.saved(&alice.send_file("老王", "a.mkv", &video(b"\xBF", b"LOCATION", PLACE)));
    assert_eq!(sent, video(b"\xEC", b"________", &[0; PLACE.len()]));
}

#[test]
fn a_damaged_video_goes_unless_it_has_lost_its_index_and_what_only_starts_like_one_is_not_changed() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let text = b"The free software in the moov of +31.2304+121.4737/";
    assert_eq!(alice.saved(&alice.send_file("老王", "a.mp4", text)), text);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut damaged = film();
        damaged.truncate(random.usize(damaged.len() / 2..damaged.len() * 2));
        for _ in 0..30 {
            let at = random.usize(16..damaged.len());
            damaged[at] = *random.choice(&[0, 1, 0xFF]).unwrap();
        }
        // The headers of its index and of the box before that stay whole.
        let index = find(&film(), b"moov").unwrap() - 4;
        for kept in [16..24, index..index + 16] {
            damaged[kept.clone()].copy_from_slice(&film()[kept]);
        }
        assert_eq!(alice.saved(&alice.send_file("老王", "a.mp4", &damaged)).len(), damaged.len());
    }
    alice.write_file("cut.mp4", &film()[..find(&film(), b"moov").unwrap() - 4]);
    alice.run(&["send", "老王", "--file", "cut.mp4"]).ends(1, "damaged").ends(1, "zip");
}

#[test]
fn the_fragments_behind_damage_arrive_without_their_location() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let fragment = |track: usize, sample: &[u8]| {
        let index = |offset| {
            let run = boxed(b"trun", &[&numbers(&[0x201, 1, offset, sample.len()])]);
            let part = boxed(b"traf", &[&boxed(b"tfhd", &[&numbers(&[0x2_0000, track])]), &run]);
            boxed(b"moof", &[&boxed(b"mfhd", &[&[0; 8]]), &part])
        };
        [index(index(0).len() + 8), boxed(b"mdat", &[sample])].concat()
    };
    let sound = fragment(2, PLACE);
    let later_frames = fragment(1, b"later frames");
    for (at, damage) in [0, 4, 24, 32, 44].into_iter().flat_map(|at| [(at, [0; 8]), (at, [0xEE; 8])]) {
        let mut damaged = sound.clone();
        damaged[at..at + 8].copy_from_slice(&damage);
        let rest = [&damaged[..], &sound, &later_frames, &damaged, &boxed(b"udta", &[PLACE])].concat();
        let sent = alice.saved(&alice.send_file("老王", "a.mp4", &[film(), rest].concat()));
        assert!(find(&sent, &later_frames).is_some() && find(&sent, b"31.2304").is_none(), "{at} {damage:?}");
    }
}

#[test]
fn a_subtitle_is_blanked_for_coordinates_and_not_for_a_word() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    for (words, stays) in [
        ("use the GPS (if it works)", true),
        ("GPS (Next exit)", true),
        ("ISO 100, GPS (121.4737, 31.2304, 19)", false),
        ("GPS(-58.3816,-34.6037,16)", false),
        ("GPS(W: 122.3321, N: 47.6062)", false),
    ] {
        let subtitle = [&[0, words.len() as u8], words.as_bytes()].concat();
        let subtitles = track(1, b"sbtl", &boxed(b"tx3g", &[]), subtitle.len(), &[8]);
        let video = [boxed(b"mdat", &[&subtitle]), boxed(b"moov", &[&boxed(b"mvhd", &[&[0; 100]]), &subtitles])];
        let sent = alice.saved(&alice.send_file("老王", "a.mov", &video.concat()));
        assert_eq!(find(&sent, words.as_bytes()).is_some(), stays, "{words}");
    }
}
