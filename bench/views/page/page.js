// Shows the values of whatever has a data-tip, inside an element of the class "probe": under the
// pointer or a finger, or step by step with the arrow keys. The page reads well without it.
"use strict";

const REACH = 24; // how near the pointer must come, in pixels
const tip = document.body.appendChild(document.createElement("div"));
tip.id = "tip";
tip.setAttribute("role", "status");
let current = null;

function show(target) {
    current?.classList.remove("current");
    current = target;
    tip.textContent = target?.dataset.tip ?? "";
    if (!target) return;
    target.classList.add("current");
    tip.style.left = tip.style.top = "0";
    const box = target.getBoundingClientRect();
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const left = Math.max(8, Math.min(room, box.left + (box.width - tip.offsetWidth) / 2));
    const above = box.top - tip.offsetHeight - 10;
    tip.style.left = `${scrollX + left}px`;
    tip.style.top = `${scrollY + (above > 0 ? above : box.bottom + 10)}px`;
}

function distance(target, x, y) {
    const box = target.getBoundingClientRect();
    return Math.hypot(x - box.left - box.width / 2, y - box.top - box.height / 2);
}

// Marks overlap, and a browser aims a tap at whichever it likes, so in a picture distance decides.
function pointAt(event) {
    const picture = event.target.closest("svg.probe");
    let nearest = picture ? null : event.target.closest("[data-tip]");
    let least = REACH;
    for (const target of picture?.querySelectorAll("[data-tip]") ?? []) {
        const away = distance(target, event.clientX, event.clientY);
        if (away <= least) [nearest, least] = [target, away];
    }
    if (nearest !== current) show(nearest);
}

// In a table, up and down keep to the column. Otherwise the keys go through the values in order.
function neighbour(targets, key) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    if (!step) return null;
    const vertical = key === "ArrowDown" || key === "ArrowUp";
    const inLine = (target) => !vertical || target.cellIndex === current.cellIndex;
    const line = targets.includes(current) ? targets.filter(inLine) : targets;
    return line.at((line.indexOf(current) + step) % line.length);
}

function moveTo(target) {
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    show(target);
}

// Each probe is one stop for the Tab key, however many values it holds.
function listen(probe) {
    const targets = [...probe.querySelectorAll("[data-tip]")];
    if (!targets.length) return;
    probe.tabIndex = 0;
    // A tap or click focuses it too, and has shown what it meant to.
    probe.addEventListener("focus", () => {
        if (probe.matches(":focus-visible") && !probe.contains(current)) show(targets[0]);
    });
    probe.addEventListener("blur", () => probe.contains(current) && show(null));
    probe.addEventListener("keydown", (event) => {
        const next = neighbour(targets, event.key);
        if (event.key === "Escape") show(null);
        if (!next) return;
        event.preventDefault();
        moveTo(next);
    });
}

document.querySelectorAll(".probe").forEach(listen);
document.body.addEventListener("pointermove", pointAt);
document.body.addEventListener("pointerdown", pointAt);
