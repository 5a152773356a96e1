// Plays the match that the page carries. All that comes from the match goes into the page as text, never as markup.
"use strict";

/**
 * @typedef {{tick: number, text: string}} Moment
 * @typedef {{tick: number, present: boolean, values: number[]}} Input
 * @typedef {{name: string, inputs: Input[]}} Player
 * @typedef {{name: string, changes: Moment[], numeric: boolean}} Field
 * @typedef {object} Match
 * @property {number} from
 * @property {number} to
 * @property {number} start The tick to open on, unless the address names another.
 * @property {number} tick_rate
 * @property {number} frames_per_tick
 * @property {{name: string, rest: number, button: boolean}[]} controls
 * @property {Player[]} players
 * @property {Moment[]} markers
 * @property {Moment[]} events
 * @property {string} left_out
 * @property {Field[]} fields
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error("the page lacks " + id);
    return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 */
function append(parent, tag, text = "", className = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.className = className;
    return element;
}

/**
 * How many of `moments`, which are in order of time, are not after `tick`.
 * @param {{tick: number}[]} moments
 * @param {number} tick
 */
function countUpTo(moments, tick) {
    let low = 0;
    for (let high = moments.length; low < high;) {
        const middle = (low + high) >> 1;
        if (moments[middle].tick <= tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

/** @type {Match} */
const match = JSON.parse(byId("match", HTMLScriptElement).text);
const framesPerSecond = match.tick_rate * match.frames_per_tick;
const video = byId("video", HTMLVideoElement);
const scrubber = byId("scrubber", HTMLInputElement);
const tickBox = byId("tick", HTMLInputElement);

/**
 * Each shows one part of the page as it is on a tick.
 * @type {((tick: number) => void)[]}
 */
const views = [];
let now = match.start;

/** @param {number} tick */
function show(tick) {
    now = tick;
    for (const view of views) view(tick);
}

/** @param {number} tick */
function goTo(tick) {
    if (!Number.isFinite(tick)) return;
    video.pause();
    show(Math.min(Math.max(Math.round(tick), match.from), match.to));
    // The first frame of a tick shows it exactly. The middle of that frame is safe from rounding.
    video.currentTime = ((now - match.from) * match.frames_per_tick + 0.5) / framesPerSecond;
}

function followVideo() {
    if (video.paused) return;
    const frame = Math.floor(video.currentTime * framesPerSecond);
    const tick = Math.min(match.from + Math.floor(frame / match.frames_per_tick), match.to);
    if (tick !== now) show(tick);
    requestAnimationFrame(followVideo);
}

function togglePlay() {
    if (!video.paused) return goTo(now);
    if (now === match.to) goTo(match.from);
    // A seek that comes first cancels the play, which is no fault.
    video.play().catch(() => undefined);
}

function goToAddress() {
    const named = /^#tick=(\d+)$/.exec(location.hash);
    goTo(named ? Number(named[1]) : now);
}

/**
 * @param {HTMLElement} parent
 * @param {number} tick
 */
function appendLink(parent, tick) {
    const link = append(parent, "a");
    link.href = "#tick=" + tick;
    // The address may name this tick already, and then nothing else would happen.
    link.onclick = () => goTo(tick);
    return link;
}

function loadVideo() {
    const parts = Array.from(document.querySelectorAll("script.video"), (part) => {
        const letters = atob(part.textContent || "");
        part.remove();
        const bytes = new Uint8Array(letters.length);
        for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
        return bytes;
    });
    video.onerror = () => {
        const trouble = byId("trouble", HTMLElement);
        trouble.textContent = "The video cannot be played: the page is cut short, or this browser lacks H.264.";
        trouble.hidden = false;
    };
    video.onloadedmetadata = () => goTo(now);
    video.src = URL.createObjectURL(new Blob(parts, {type: "video/mp4"}));
}

/** @param {number} tick */
function clockText(tick) {
    const tenths = Math.floor(tick * 10 / match.tick_rate);
    return Math.floor(tenths / 600) + ":" + (tenths % 600 / 10).toFixed(1).padStart(4, "0");
}

function setUpTransport() {
    const play = byId("play", HTMLButtonElement);
    const mute = byId("mute", HTMLButtonElement);
    const copy = byId("copy", HTMLButtonElement);
    const speed = byId("speed", HTMLSelectElement);
    for (const input of [scrubber, tickBox]) Object.assign(input, {min: match.from, max: match.to});
    scrubber.oninput = () => goTo(scrubber.valueAsNumber);
    tickBox.onchange = () => goTo(tickBox.valueAsNumber);
    play.onclick = video.onclick = togglePlay;
    byId("back", HTMLButtonElement).onclick = () => goTo(now - 1);
    byId("forward", HTMLButtonElement).onclick = () => goTo(now + 1);
    speed.onchange = () => { video.playbackRate = Number(speed.value); };
    mute.onclick = () => {
        video.muted = !video.muted;
        mute.textContent = video.muted ? "Unmute" : "Mute";
    };
    copy.onclick = () => {
        location.hash = "tick=" + now;
        const said = (/** @type {string} */ text) => () => { copy.textContent = text; };
        const inAddressBar = said("The link is in the address bar");
        if (navigator.clipboard) navigator.clipboard.writeText(location.href).then(said("Copied"), inAddressBar);
        else inAddressBar();
    };
    video.onplay = () => { play.textContent = "Pause"; followVideo(); };
    video.onpause = () => { play.textContent = "Play"; if (video.paused && !video.seeking) goTo(video.ended ? match.to : now); };
    document.onkeydown = (event) => {
        const typed = event.target instanceof HTMLInputElement && event.target !== scrubber;
        if (typed || event.target === speed || event.ctrlKey || event.altKey || event.metaKey) return;
        if (event.key === "ArrowLeft") goTo(now - 1);
        else if (event.key === "ArrowRight") goTo(now + 1);
        else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) togglePlay();
        else return;
        event.preventDefault();
    };
    views.push((tick) => {
        scrubber.valueAsNumber = tickBox.valueAsNumber = tick;
        byId("clock", HTMLElement).textContent = clockText(tick) + " / " + clockText(match.to);
        copy.textContent = "Copy a link to this tick";
    });
}

/** @param {Player} player */
function addPlayer(player) {
    const box = append(byId("players", HTMLElement), "div", "", "player");
    const title = append(box, "p");
    const row = append(box, "div", "", "gauges");
    const gauges = match.controls.map(() => append(row, "span"));
    views.push((tick) => {
        const input = player.inputs[countUpTo(player.inputs, tick) - 1];
        title.textContent = player.name + (input && !input.present ? ", absent" : "");
        match.controls.forEach((control, index) => {
            const value = input ? input.values[index] : control.rest;
            gauges[index].textContent = control.name + (control.button || value === control.rest ? "" : " " + value);
            gauges[index].className = value === control.rest ? "" : "held";
        });
    });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Field} field
 */
function plot(canvas, field) {
    const width = canvas.width = canvas.clientWidth * devicePixelRatio;
    const height = canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const values = field.changes.map((change) => Number(change.text));
    const finite = values.filter(Number.isFinite);
    const least = finite.reduce((a, b) => Math.min(a, b), Infinity);
    const most = finite.reduce((a, b) => Math.max(a, b), -Infinity);
    const x = (/** @type {number} */ tick) => (tick - match.from) / Math.max(match.to - match.from, 1) * width;
    field.changes.forEach((change, index) => {
        if (!Number.isFinite(values[index])) return;
        const y = height * (0.9 - 0.8 * (most > least ? (values[index] - least) / (most - least) : 0.5));
        if (Number.isFinite(values[index - 1])) pen.lineTo(x(change.tick), y);
        else pen.moveTo(x(change.tick), y);
        pen.lineTo(x(index + 1 < values.length ? field.changes[index + 1].tick : match.to), y);
    });
    pen.strokeStyle = "#66b2ff";
    pen.lineWidth = 2 * devicePixelRatio;
    pen.stroke();
}

/** @param {Field} field */
function addField(field) {
    const box = append(byId("fields", HTMLElement), "div", "", "field");
    const line = append(box, "p");
    append(line, "span", field.name);
    const value = append(line, "output");
    views.push((tick) => {
        const change = field.changes[countUpTo(field.changes, tick) - 1];
        value.textContent = change ? change.text : "absent";
    });
    if (!field.numeric) return;
    const canvas = append(box, "canvas");
    new ResizeObserver(() => plot(canvas, field)).observe(canvas);
    canvas.onclick = (event) => goTo(match.from + event.offsetX / canvas.clientWidth * (match.to - match.from));
    views.push((tick) => {
        const share = 100 * (tick - match.from) / Math.max(match.to - match.from, 1);
        canvas.style.background = `linear-gradient(white, white) ${share}% / 1px 100% no-repeat var(--well)`;
    });
}

/**
 * Keeps a list that scrolls with the tick. Only the moments near that tick are in the page.
 * @param {HTMLElement} list
 * @param {() => Moment[]} current
 */
function addList(list, current) {
    const reach = 100;
    /** @type {Moment[] | null} */
    let listed = null;
    let first = 0;
    views.push((tick) => {
        const moments = current();
        const next = countUpTo(moments, tick - 1);
        if (moments !== listed || Math.abs(Math.max(next - reach, 0) - first) > reach / 2) {
            listed = moments;
            first = Math.max(next - reach, 0);
            list.textContent = "";
            for (const moment of moments.slice(first, first + 3 * reach)) {
                const link = appendLink(list, moment.tick);
                append(link, "span", String(moment.tick));
                append(link, "span", moment.text);
            }
        }
        const rows = Array.from(list.querySelectorAll("a"));
        rows.forEach((row, index) => row.classList.toggle("now", moments[first + index].tick === tick));
        const row = rows[Math.min(next - first, rows.length - 1)];
        if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    });
}

function setUpLists() {
    for (const marker of match.markers.slice(0, 1000)) {
        const mark = appendLink(byId("marks", HTMLElement), marker.tick);
        mark.title = marker.text;
        mark.style.left = 100 * (marker.tick - match.from) / Math.max(match.to - match.from, 1) + "%";
    }
    addList(byId("marker-list", HTMLElement), () => match.markers);
    let events = match.events;
    addList(byId("event-list", HTMLElement), () => events);
    const filter = byId("filter", HTMLInputElement);
    filter.oninput = () => {
        events = match.events.filter((event) => event.text.toLowerCase().includes(filter.value.toLowerCase()));
        show(now);
    };
    byId("left-out", HTMLElement).textContent = match.left_out;
    const parts = {players: match.players, markers: match.markers, events: match.events, fields: match.fields};
    for (const [id, items] of Object.entries(parts)) byId(id, HTMLElement).hidden = items.length === 0;
}

setUpTransport();
setUpLists();
match.players.forEach(addPlayer);
match.fields.forEach(addField);
loadVideo();
window.onhashchange = goToAddress;
goToAddress();
