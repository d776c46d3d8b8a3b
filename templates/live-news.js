// Hearing from the server, which holds a request until it has news.
// A browser opens only six connections to it. So one of the tabs in sight asks, and tells the rest.

const RETRY_MS = 500;
const SILENCE = { isAway: true, tag: "" };

async function askForNews(after, signal) {
  try {
    return await (await fetch(`/:news?after=${after}`, { signal })).json();
  } catch {
    return SILENCE;
  }
}

function followNews(hear) {
  const tabs = new BroadcastChannel("gen");
  let turn = null;

  async function askForAll(signal) {
    for (let tag = ""; ; ) {
      const news = await askForNews(tag, signal);
      if (signal.aborted) return;
      tabs.postMessage(news);
      hear(news);
      tag = news.tag;
      if (news.isAway) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }

  // A hidden tab may be put to sleep, so it gives up its turn, and catches up when it is shown.
  function followVisibility() {
    turn?.abort();
    if (document.hidden) return;
    const { signal } = (turn = new AbortController());
    askForNews("", signal).then((news) => signal.aborted || hear(news));
    navigator.locks.request("gen", { signal }, () => askForAll(signal)).catch(() => {});
  }

  tabs.onmessage = ({ data }) => document.hidden || hear(data);
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
