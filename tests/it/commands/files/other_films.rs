//! AVI, AVCHD and the containers that cannot be cleaned.

use crate::support::{Hub, User, friends};

const PLACE: &[u8] = b"+31.2304+121.4737/";
const FRAME: &[u8] = b"the frame itself";

fn has(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

fn sent(user: &User, video: &[u8]) -> Vec<u8> {
    let sent = user.saved(&user.send_file("老王", "video", video));
    assert_eq!(sent.len(), video.len());
    sent
}

fn assert_refused(user: &User, video: &[u8], cause: &str) {
    user.write_file("video", video);
    user.run(&["send", "老王", "--file", "video"]).ends(1, cause).ends(1, "zip");
}

fn chunk(name: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [name, &(contents.len() as u32).to_le_bytes(), &contents, &[0][..contents.len() % 2]].concat()
}

fn avi(more_frames: &[u8]) -> Vec<u8> {
    let stream = |kind: &[u8]| chunk(b"LIST", &[b"strl", &chunk(b"strh", &[kind]), &chunk(b"strd", &[b"AVIF", PLACE])]);
    let headers = chunk(b"LIST", &[b"hdrl", &chunk(b"avih", &[&[0; 56]]), &stream(b"vids"), &stream(b"txts")]);
    let about = chunk(b"LIST", &[b"INFO", &chunk(b"INAM", &[b"A title"]), &chunk(b"LOCA", &[PLACE])]);
    let jpeg = [b"\xFF\xD8\xFF\xE1\0\x1AExif\0\0", PLACE, b"\xFF\xDA\0\x02", FRAME].concat();
    let frames = [chunk(b"00dc", &[&jpeg]), chunk(b"01tx", &[PLACE]), chunk(b"JUNK", &[b"0GPS", PLACE])].concat();
    let frames = chunk(b"LIST", &[b"movi", &frames, more_frames]);
    let makers = [chunk(b"LIST", &[b"ncdt", PLACE]), chunk(b"gps0", &[PLACE]), chunk(b"_PMX", &[PLACE])].concat();
    chunk(b"RIFF", &[b"AVI ", &headers, &about, &frames, &makers, &chunk(b"idx1", &[b"the index"])])
}

#[test]
fn an_avi_keeps_only_what_a_player_needs_and_is_refused_if_that_cannot_be_told() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let whole = avi(&chunk(b"00dc", &[b"frame $GPRMC,101010,A,3113.82,N,12128.42,E*6A\r\nends"]));
    let mut unfinished = whole.clone();
    unfinished[4..8].fill(0);
    for video in [[&whole[..], b"\x01\x02", PLACE].concat(), unfinished] {
        let sent = sent(&alice, &video);
        assert!(!has(&sent, b"31.2304") && !has(&sent, b"3113.82"));
        assert!([FRAME, b"A title", b"the index", b"\r\nends"].iter().all(|kept| has(&sent, kept)));
    }
    assert_refused(&alice, &avi(&[&[0xEE; 8], PLACE].concat()), "damaged");
}

/// With AVCHD's time before each packet. The first takes only `first` bytes.
fn packets(id: u16, payload: &[u8], first: usize) -> Vec<u8> {
    let (start, rest) = payload.split_at(first.min(payload.len()));
    let packet = |(index, piece): (usize, &[u8])| {
        let [high, low] = (id | if index == 0 { 0x4000 } else { 0 }).to_be_bytes();
        let padding = [&[183 - piece.len() as u8, 0][..], &vec![0xFF; 182 - piece.len()]].concat();
        [&[0, 0, 0, 0, 0x47, high, low, 0x30][..], &padding, piece].concat()
    };
    [start].into_iter().chain(rest.chunks(182)).enumerate().flat_map(packet).collect()
}

/// The first programme's streams are listed in stream 0x100. It ends with its checksum.
const PROGRAMMES: &[u8] = b"\0\0\xB0\x0D\0\x01\xC1\0\0\0\x01\xE1\0\xE8\xF9\x5E\x7D";

fn table(kind: u8, entries: &[u8]) -> Vec<u8> {
    [&[0, kind, 0xB0, entries.len() as u8 + 9, 0, 1, 0xC1, 0, 0], entries, &[0; 4]].concat()
}

/// The camera's data, with its count of records, the date and then these.
fn camera_data(count: u8, rest: &[u8]) -> Vec<u8> {
    let uuid = 0x17ee8c60_f84d_11d9_8cd6_0800200c9a66_u128.to_be_bytes();
    [b"\0\0\x01\x06\x05\x29", &uuid[..], b"MDPM", &[count], b"\x18\x02\x20\x24\x01", rest, b"\x80\0\0\x01\x65", FRAME]
        .concat()
}

const POSITION: &[u8] = b"\xB1N\0\0\x03\0\xB2\0\x1F\0\x01\xB6\0\x79\0\x01";
const NO_POSITION: &[u8] = b"\xFF\0\0\x03\x01\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

#[test]
fn avchd_loses_the_position_in_each_frame_wherever_packets_cut_it_and_streams_that_are_not_played() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let video = |frame: &[u8], data: &[u8], trailer: &[u8]| {
        let programmes = packets(0, PROGRAMMES, 182);
        let streams = packets(0x100, &table(2, b"\xF0\x11\xF0\0\x1B\xF0\x11\xF0\0\x15\xE2\0\xF0\0"), 10);
        // Enough of them to lie across the buffers in which a stream is searched.
        let frames: Vec<_> = (0..1200).flat_map(|index| packets(0x1011, frame, 1 + index % 60)).collect();
        [programmes, streams, packets(0x200, data, 182), frames, packets(0x300, data, 182), trailer.to_vec()].concat()
    };
    let taken = video(&camera_data(4, POSITION), PLACE, &[&[0; 4], PLACE].concat());
    assert!(sent(&alice, &taken) == video(&camera_data(1, NO_POSITION), &[0xFF; PLACE.len()], &[0; 4 + PLACE.len()]));
    let unlisted = packets(0x300, &PLACE.repeat(99), 182);
    assert_refused(&alice, &[&packets(0, PROGRAMMES, 182)[..], &unlisted].concat(), "damaged");

    // Its name tells what a stream is that has lost its start or its tables.
    assert!(!has(&alice.saved(&alice.send_file("老王", "cut.MTS", &taken.repeat(2)[50..])), PLACE));
    alice.write_file("bare.ts", unlisted);
    alice.run(&["send", "老王", "--file", "bare.ts"]).ends(1, "damaged");
}

#[test]
fn a_file_that_holds_a_video_or_looks_like_one_leaves_byte_for_byte() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let stream = [packets(0, PROGRAMMES, 182), packets(0x300, &PLACE.repeat(99), 182)].concat();
    let tar = |name: &[u8]| [name, &vec![0; 512 - name.len()], b"\0\0\0\x18moof\0\0\0\x10mfhd", &stream].concat();
    let zip = [b"PK\x03\x04", &[0; 30][..], &stream, b"PK\x05\x06"].concat();
    let files = [
        ("stored.zip", zip.clone()),
        ("renamed.ts", zip),
        ("a.tar", tar(b"a.ts")),
        ("b.tar", tar(b"the_free_one.mp4")),
        ("a.bmp", [b"BM", &[0; 52][..], &b"\x47\x3A\x2F\xFF".repeat(999)].concat()),
        ("pixels.raw", b"\x47\0\0\x10\0\0\0\0\0\0\0\0".repeat(999)),
    ];
    for (name, bytes) in files {
        assert!(alice.saved(&alice.send_file("老王", name, &bytes)) == bytes, "{name}");
    }
}

#[test]
fn the_position_in_a_frame_goes_in_any_container() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let sent = sent(&alice, &avi(&chunk(b"00dc", &[&camera_data(4, POSITION)])));
    assert!(has(&sent, &camera_data(1, NO_POSITION)));
}

#[test]
fn a_container_that_cannot_be_cleaned_is_refused_only_if_it_names_a_place() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let flash = [b"FLV\x01\x05\0\0\0\x09onMetaData", FRAME].concat();
    assert_eq!(sent(&alice, &flash), flash);
    assert_refused(&alice, &[&flash[..], b"\0\x08location", PLACE].concat(), "says where it was made");
    assert_refused(&alice, &[&flash[..], b"\0\x08latitude\0", &31.2304_f64.to_be_bytes()].concat(), "says where");
    let windows = |tags: &str| {
        let wide: Vec<_> = tags.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", &wide[..]].concat()
    };
    for tags in ["location\0$+31.23+121.47/", "Latitude\x1031.2304", "GPSLatitude=31,13.8N", "location=31°13'N"] {
        assert_refused(&alice, &windows(tags), "says where it was made");
    }
    for tags in ["Office relocation 12.345", "Asset allocation", "On location\0Lavf59.27.100", "Location 2.0, 360°."] {
        assert_eq!(sent(&alice, &windows(tags)), windows(tags));
    }
}
