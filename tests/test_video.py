"""Videos as cameras, phones and editors write them."""

import base64
import pickle
import shutil
import socket
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lane_temporal.core.files import InputError
from lane_temporal.data.video import DamagedVideo, VideoFile, VideoWriter

COUNT = 60
H264 = {"x264-params": "keyint=12:scenecut=0:bframes=3:b-adapt=0"}
KINDS = {
    "b-frames.mp4": ("libx264", H264),
    "open-gop.mp4": ("libx264", {"x264-params": H264["x264-params"] + ":open-gop=1"}),
    "Férias 100%d #1.MOV": ("libx264", H264),
    "hevc.mp4": ("libx265", {"x265-params": "keyint=12:log-level=none:pools=none"}),
    "dashcam.ts": ("libx264", H264),
    "screen.mkv": ("libx264", H264),
    "web.webm": ("libvpx", {"g": "12", "b": "500k"}),
    "b-frames.avi": ("libx264", H264),
    "mpeg4.avi": ("mpeg4", {"g": "12", "qmin": "1", "qmax": "2"}),
    "dvd.mpg": ("mpeg2video", {"g": "12", "bf": "2"}),
    "raw.h264": ("libx264", H264),
}


def numbered(number, size=(128, 64)):
    """Eight stripes that spell the number in binary, over noise that gives packets some bulk."""
    bits = np.unpackbits(np.uint8([number])).repeat(size[0] // 8)
    noise = np.random.default_rng(number).integers(0, 40, (size[1], size[0], 3))
    return np.uint8(noise + 200 * bits[:, None])


def number_of(image):
    return int(np.packbits(image.mean((0, 2)).reshape(8, -1).mean(1) > 128)[0])


def film(path, codec="libx264", options=H264, start=0, size=(128, 64), rotation=0, sound=0):
    index_first = {"movflags": "+faststart"} if path.suffix.lower() in (".mp4", ".mov") else {}
    with av.open(str(path), "w", container_options=index_first) as container:
        stream = container.add_stream(codec, 25, options)
        stream.codec_context.width, stream.codec_context.height = size
        if rotation:
            stream.set_display_rotation(rotation)
        if sound:
            audio = container.add_stream("aac", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound), "f"), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux(audio.encode(silence) + audio.encode())
        for number in range(COUNT):
            frame = av.VideoFrame.from_ndarray(numbered(number, size))
            frame.pts, frame.time_base = start + number, Fraction(1, 25)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


@pytest.fixture(scope="module", params=KINDS)
def video(request, tmp_path_factory):
    return VideoFile(film(tmp_path_factory.mktemp("video") / request.param, *KINDS[request.param]))


def test_streaming_gives_every_frame_at_its_time(video):
    images, times = zip(*video, strict=True)
    assert [number_of(image) for image in images] == list(range(COUNT))
    assert list(times) == video.times == pytest.approx(np.arange(COUNT) / 25)
    assert pickle.loads(pickle.dumps(video)).size == (128, 64)


@settings(max_examples=15)
@given(st.sets(st.integers(0, COUNT - 1), max_size=6).map(sorted))
def test_reading_by_number_is_exact(video, numbers):
    assert [number_of(image) for image in video.read(numbers)] == numbers


@pytest.mark.parametrize("name", ["b-frames.mp4", "hevc.mp4", "screen.mkv", "dashcam.ts"])
def test_times_and_far_frames_need_no_decoding_from_the_start(tmp_path, monkeypatch, name):
    video = VideoFile(film(tmp_path / name, *KINDS[name]))
    monkeypatch.delattr(VideoFile, "_timed")
    for number in range(len(video.times)):
        assert [number_of(image) for image in video.read([number])] == [number]


def test_frames_that_are_not_there_are_refused(video):
    with pytest.raises(InputError, match="0 to 59, and no frame 60"):
        list(video.read([3, COUNT]))
    with pytest.raises(ValueError, match="ascend"):
        list(video.read([3, 3]))


@pytest.mark.parametrize("rotation", [90, 180, -90])
def test_a_phone_video_is_turned_upright(tmp_path, rotation):
    video = VideoFile(film(tmp_path / "phone.mp4", rotation=rotation))
    assert video.size == ((128, 64) if rotation == 180 else (64, 128))
    (image,) = video.read([37])
    assert number_of(np.rot90(image, -rotation // 90)) == 37


def test_frames_that_an_editor_trimmed_do_not_count(tmp_path):
    video = VideoFile(film(tmp_path / "trimmed.mp4", start=-5))
    assert [number_of(image) for image, _ in video] == list(range(5, COUNT))
    assert video.times == pytest.approx(np.arange(COUNT - 5) / 25)
    assert [number_of(image) for image in video.read([0, 30])] == [5, 35]


def test_joined_recordings_may_restart_their_clock_and_change_size(tmp_path):
    parts = film(tmp_path / "a.ts"), film(tmp_path / "b.ts", size=(64, 48))
    (tmp_path / "both.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    video = VideoFile(tmp_path / "both.ts")
    assert video.times == pytest.approx(np.arange(2 * COUNT) / 25)
    first, second = video.read([7, COUNT + 9])
    assert (number_of(first), number_of(second), second.shape) == (7, 9, (48, 64, 3))


@pytest.mark.parametrize("kind", ["b-frames.mp4", "open-gop.mp4"])
def test_a_stream_may_begin_between_key_frames(tmp_path, kind):
    whole = film(tmp_path / "whole.ts", *KINDS[kind]).read_bytes()
    (tmp_path / "late.ts").write_bytes(whole[len(whole) // 188 // 3 * 188 :])
    video = VideoFile(tmp_path / "late.ts")
    numbers = [number_of(image) for image, _ in video]
    assert numbers == list(range(24, COUNT)) and len(video.times) == len(numbers)
    assert [number_of(image) for image in video.read([0, 20])] == [24, 44]


@pytest.mark.parametrize("name", ["long sound.mp4", "long sound.mkv"])
def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path, name):
    assert len(list(VideoFile(film(tmp_path / name, sound=5)))) == COUNT


@pytest.mark.parametrize("name", ["b-frames.mp4", "screen.mkv", "mpeg4.avi"])
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_a_file_that_was_cut_off_gives_what_it_has_and_says_so(tmp_path, name, share):
    path = film(tmp_path / name, *KINDS[name])
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    video, frames = VideoFile(path, threads=2), []
    with pytest.raises(DamagedVideo) as caught:
        for frame in video:
            frames.append(frame)
    assert 4 < len(frames) < COUNT and f"after frame {len(frames) - 1} " in str(caught.value)
    assert [number_of(image) for image, _ in frames] == [round(25 * t) for t in video.times]


@pytest.mark.parametrize("name", ["empty.mp4", "notes.txt", "noise.avi", "absent.mp4"])
def test_what_is_no_video_is_refused(tmp_path, name):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("Left at the lights.\n" * 500)
    (tmp_path / "noise.avi").write_bytes(np.random.default_rng(0).bytes(50_000))
    with pytest.raises(InputError, match=name):
        list(VideoFile(tmp_path / name))


def test_only_the_named_local_file_is_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n#EXT-X-ENDLIST\n"
        (tmp_path / "list.m3u8").write_text(playlist)
        (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile a.ts\n")
        film(tmp_path / "a.ts")
        for name in url, "list.m3u8", "list.mp4", "concat:a.ts":
            with pytest.raises(InputError):
                VideoFile(name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_written_file_is_what_browsers_play(tmp_path):
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255), (230, 159, 0)]
    times = [0, 0.033, 0.1, 0.101, 2.5, 2.54]
    with VideoWriter(tmp_path / "out.mp4") as writer:
        for colour, time in zip(colours, times, strict=True):
            writer.write(np.full((75, 101, 3), colour, np.uint8), time)
    images, read = zip(*VideoFile(writer.path), strict=True)
    assert read == pytest.approx(times)
    np.testing.assert_allclose([image[-1, -1] for image in images], colours, atol=4)
    with av.open(str(writer.path)) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == (
            "h264",
            "yuv420p",
            102,
            76,
        )
        assert container.duration / av.time_base == pytest.approx(2.58)
        red = next(container.decode()).to_ndarray()
        assert codec.colorspace == 1 and red[0, 0] == pytest.approx(16 + 219 * 0.2126, abs=2)


def test_a_frame_of_another_size_is_fitted_between_bars(tmp_path):
    with VideoWriter(tmp_path / "out.mp4") as writer:
        writer.write(np.full((64, 128, 3), 200, np.uint8))
        writer.write(np.full((300, 300, 3), 200, np.uint8))
    (image,) = VideoFile(writer.path).read([1])
    assert list(np.flatnonzero(image[32, :, 0] > 100)) == list(range(32, 96))


@pytest.mark.parametrize(("size", "written"), [((1, 1), (2, 2)), ((20_000, 50), (4096, 10))])
def test_any_size_can_be_written(tmp_path, size, written):
    with VideoWriter(tmp_path / "out.mp4") as writer:
        writer.write(np.zeros((size[1], size[0], 3), np.uint8))
    assert VideoFile(writer.path).size == written


def test_a_huge_video_is_refused(tmp_path):
    with pytest.raises(InputError, match="more than 8192"):
        VideoFile(film(tmp_path / "wide.mp4", size=(8200, 16)))


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_damage_anywhere_gives_frames_or_a_message(video, seed):
    data, rng = bytearray(video.path.read_bytes()), np.random.default_rng(seed)
    at = int(rng.random() ** 3 * len(data))
    data[at : at + 300] = rng.bytes(300)
    path, times = video.path.with_stem("damaged"), []
    path.write_bytes(data)
    try:
        for _, time in VideoFile(path):
            times.append(time)
        assert times and next(VideoFile(path).read([0])).ndim == 3
    except InputError as error:
        assert "damaged" in str(error)
    assert (np.diff(times) > 0).all()


def test_no_empty_or_half_written_video_is_left(tmp_path):
    with pytest.raises(InputError, match="no frames"), VideoWriter(tmp_path / "empty.mp4"):
        pass
    with pytest.raises(KeyError), VideoWriter(tmp_path / "failed.mp4") as writer:
        writer.write(numbered(0))
        raise KeyError
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_a_browser_plays_it_to_the_end_in_the_right_colours(tmp_path):
    from playwright.sync_api import sync_playwright

    with VideoWriter(tmp_path / "out.mp4") as writer:
        for time in 0, 0.04, 0.2, 0.36:
            writer.write(np.full((75, 101, 3), (200, 60, 90), np.uint8), time)
    play = """async source => {
        const video = Object.assign(document.createElement("video"), {src: source, muted: true});
        await video.play();
        await new Promise((ended, failed) => { video.onended = ended; video.onerror = failed; });
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.drawImage(video, 0, 0);
        return [video.duration, ...canvas.getImageData(50, 30, 1, 1).data];
    }"""
    source = "data:video/mp4;base64," + base64.b64encode(writer.path.read_bytes()).decode()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        duration, *colour = browser.new_page().evaluate(play, source)
    assert duration == pytest.approx(0.4) and colour == pytest.approx([200, 60, 90, 255], abs=4)


def test_metadata_that_is_not_utf8_does_no_harm(tmp_path):
    path = film(tmp_path / "tagged.mp4")
    assert b"Lavf" in (data := path.read_bytes()) and b"VideoHandler" in data
    path.write_bytes(data.replace(b"Lavf", b"L\xe1vf").replace(b"VideoHandler", b"V\xeddeoHandler"))
    assert [number_of(image) for image, _ in VideoFile(path)] == list(range(COUNT))
