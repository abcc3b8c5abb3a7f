// Keeps a page with whoever holds the device, and asks about devices that want in. See holders.py.
(() => {
  if (!murmel.class) return;
  const { access, about, unused } = document.currentScript.dataset;
  const part = (name) => document.getElementById(`murmel-${name}`);
  const box = part("asking"), list = box.querySelector("ul"), all = box.querySelector("[data-all]");
  let heard = Date.now(), isLeaving = false;

  // Not by a reload, which would send a form again.
  function open(address = location.pathname + location.search) {
    if (!isLeaving) location.replace(address);
    isLeaving = true;
  }
  addEventListener("submit", () => (isLeaving = true)); // its news may come before its answer
  function isNew(order) {
    try {
      return order && order.name !== localStorage.getItem("murmel-order");
    } catch { return true; } // a browser may forbid it
  }

  // Those that are there stay, so that no button is replaced under a finger.
  function show(asking) {
    for (const item of [...list.children]) if (!asking.some((x) => x.name === item.dataset.name)) item.remove();
    for (const { name, group, device, has_rival } of asking) {
      const item = [...list.children].find((x) => x.dataset.name === name)
        ?? list.appendChild(box.querySelector("template").content.firstElementChild.cloneNode(true));
      item.dataset.name = name;
      item.classList.toggle("murmel-rival", has_rival);
      item.querySelector("b").textContent = group;
      item.querySelector("span").textContent = device;
    }
    if (all) all.disabled = asking.every((x) => x.has_rival);
    box.hidden = !asking.length;
    document.body.style.setProperty("--murmel-asking", `${box.offsetHeight}px`);
  }

  box.addEventListener("click", ({ target, detail }) => {
    if (!target.matches("button") || detail > 1) return; // a double click would answer the next one too
    const items = target === all ? list.querySelectorAll("li:not(.murmel-rival)") : [target.closest("li")];
    const body = new URLSearchParams([...items].map((item) => [target.value, item.dataset.name]));
    murmel.ask("/group/news", { method: "POST", body });
  });

  function follow(news) {
    heard = Date.now();
    if (news.access === "closed" && isNew(news.order)) return open("/"); // where the class was sent
    if (news.access !== access || part("page")?.hidden) return open();
    for (const link of document.querySelectorAll("nav [data-view]")) link.classList.toggle("murmel-closed", news.closed.includes(link.dataset.view));
    show(news.asking);
    if (murmel.seat) return; // its own script does the rest
    part("paused").hidden = !news.paused;
    for (const rest of document.querySelectorAll("nav, main")) rest.inert = news.paused;
  }
  addEventListener("murmel-news", (event) => follow(event.detail));

  // A form has no pulse, and a page that has lost its seat has none any more.
  (async () => {
    for (; ; await murmel.rest(1000)) {
      if (murmel.seat && Date.now() - heard < 4000) continue;
      // Left overnight with no class to ask, it must not take the next holder's taps.
      if (access && part("page") && Date.now() - heard > unused * 1000) part("page").hidden = true;
      const reply = await murmel.ask(`/group/news?view=${encodeURIComponent(about)}`);
      if (reply?.news) follow(reply.news);
      else if (reply?.status === 403) open(); // another class is served here now
    }
  })();
})();
