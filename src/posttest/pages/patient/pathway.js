// Looks outcomes up by number and draws them. All of their figures and words were written when the page was made.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
const data = JSON.parse(one("#outcomes").textContent);
const form = one("form");
const tests = all(".test");
const PLACES = ["--at", "--lower", "--upper", "--wide-lower", "--wide-upper"];

const text = (name, outcome) => [].concat(data.texts[name][outcome]).map((piece) => data.pieces[piece]).join("");
const picked = (fieldset) => one(":checked", fieldset);

function fill(part, outcome) {
  for (const each of all("[data-text]", part)) each.textContent = text(each.dataset.text, outcome);
  for (const each of all("[data-needs]", part)) each.hidden = !text(each.dataset.needs, outcome);
  for (const each of all("[data-zone]", part)) each.dataset.zone = text("zone", outcome);
  for (const track of all(".track", part)) {
    const places = data.places[outcome];
    PLACES.forEach((name, index) => track.style.setProperty(name, `${places[index]}%`));
    track.dataset.beyond = places[0] === 0 ? "left" : places[0] === 100 ? "right" : "";
  }
}

function drawIcons(outcome) {
  const [filled, total] = data.icons[outcome];
  const icons = one(".icons");
  icons.dataset.total = total;
  icons.innerHTML = '<i class="has"></i>'.repeat(filled) + "<i></i>".repeat(total - filled);
}

// In the pathway's order, as in the sentence for the notes. The order does not change the answer.
function drawSteps(choices) {
  let outcome = 0;
  all("#steps .row").forEach((row, index) => {
    const choice = Number(choices[index].value);
    outcome += choice * (index ? data.strides[index - 1] : data.groupStride);
    row.hidden = index > 0 && !choice;
    one(".chosen", row).textContent = choices[index].parentNode.textContent;
    fill(row, outcome);
  });
  return outcome;
}

function drawProspects(outcome, isDone) {
  all(".prospect").forEach((prospect, test) => {
    prospect.hidden = isDone[test];
    if (isDone[test]) return;
    fill(one("h3", prospect), outcome);
    all(".row", prospect).forEach((row, level) => fill(row, outcome + (level + 1) * data.strides[test]));
  });
  one("#prospects").hidden = isDone.every(Boolean);
}

// For printing. A group's evidence ends with its base rate, and a test's with a row for each level.
function markEvidence() {
  const inputs = [...all("#group input").map((group) => [group]), ...tests.map((test) => all("[type=radio]", test).slice(1))];
  all("#evidence tbody").forEach((part, index) => {
    const [first] = inputs[index];
    part.classList.toggle("unchosen", first.name === "group" && !first.checked);
    all("tr", part).slice(-inputs[index].length).forEach((row, level) => row.classList.toggle("used", inputs[index][level].checked));
  });
}

function draw() {
  const choices = [one("#group"), ...tests].map(picked);
  const unread = tests.find((test) => !picked(test));
  const waiting = unread ? `Check the value for ${one("legend", unread).textContent}.` : choices[0] ? "" : "Choose the patient’s group.";
  one("#waiting").textContent = one("#summary .waiting").textContent = waiting;
  one("#copied").textContent = "";
  document.body.classList.toggle("answered", !waiting);
  const isDone = choices.slice(1).map((choice) => Boolean(choice) && choice.value !== "0");
  // A pathway of one group has an answer before anything is chosen.
  document.body.classList.toggle("patient", !waiting && (isDone.some(Boolean) || all("#group input").length > 1));
  one("#answer-heading").textContent = waiting ? document.title : data.titles[isDone.filter(Boolean).length];
  if (waiting) return;
  markEvidence();
  const outcome = drawSteps(choices);
  for (const part of all("#answer, #notes, #picture, #summary")) fill(part, outcome);
  drawProspects(outcome, isDone);
  drawIcons(outcome);
}

// A value that cannot be read leaves its test with no choice, and so the page with no answer.
function followValue(test) {
  const box = one(".value input", test);
  const radios = all("[type=radio]", test);
  const position = tests.indexOf(test);
  const reading = box.value.trim() ? readValue(box.value, data.bounds[position], data.leastValues[position]) : { choice: 0 };
  const { choice, read, problem } = reading;
  radios.forEach((radio, index) => (radio.checked = index === choice));
  say(test, problem || (read ? `Read as ${read}: ${radios[choice].parentNode.textContent}` : ""), Boolean(problem));
}

function say(test, message, isProblem) {
  one(".reading", test).textContent = message;
  one(".reading", test).classList.toggle("problem", isProblem);
  one(".value input", test).setAttribute("aria-invalid", isProblem);
}

function forgetValue(test) {
  if (!test || !one(".value", test)) return;
  one(".value input", test).value = "";
  say(test, "", false);
}

function clear() {
  form.reset();
  tests.forEach(forgetValue);
  draw();
}

form.addEventListener("input", ({ target }) => {
  (target.type === "text" ? followValue : forgetValue)(target.closest(".test"));
  draw();
});
form.addEventListener("submit", (event) => event.preventDefault());
one("#clear").addEventListener("click", () => {
  clear();
  one("fieldset:not([hidden]) input").focus();
});
// Going back to the page must not bring the last patient back with it.
addEventListener("pageshow", ({ persisted }) => persisted && clear());

// execCommand, since navigator.clipboard is missing on an intranet without HTTPS.
one("#notes button").addEventListener("click", () => {
  const sentence = one("#notes [data-text]");
  const asPlainText = (event) => {
    event.clipboardData.setData("text/plain", sentence.textContent);
    event.preventDefault();
  };
  getSelection().selectAllChildren(sentence);
  addEventListener("copy", asPlainText);
  one("#copied").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  removeEventListener("copy", asPlainText);
});

// While the answer is out of sight, a bar at the foot of the screen repeats it.
new IntersectionObserver((changes) => {
  one("#summary").classList.toggle("unseen", changes.pop().intersectionRatio > 0.9);
}, { threshold: 0.9 }).observe(one("#answer .top"));

clear();
one("#no-script").hidden = true;
one("#calculator").hidden = false;
