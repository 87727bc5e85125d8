// Calls back when the phone is shaken. Browsers report motion over HTTPS only.

const STRONG = 14; // m/s², which walking about does not reach
const JOLTS = 3;

export function onShake(shaken) {
  let jolts = [];
  addEventListener("devicemotion", ({ acceleration, timeStamp }) => {
    if (Math.hypot(acceleration?.x ?? 0, acceleration?.y ?? 0, acceleration?.z ?? 0) < STRONG) {
      return;
    }
    jolts = [...jolts.filter((at) => timeStamp - at < 700), timeStamp];
    if (jolts.length < JOLTS) return;
    jolts = [];
    shaken();
  });
}

// iPhones ask first, and only from a tap.
export const askForMotion = () => window.DeviceMotionEvent?.requestPermission?.().catch(() => {});
