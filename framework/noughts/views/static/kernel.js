// JupyterLab leaves a widget as it was when its kernel goes, so the widget has to notice.

const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

export function markWhenKernelGoes(model, node) {
  const kernel = model.widget_manager?.kernel;
  const mark = () => node.classList.add("nx-no-kernel");
  kernel?.statusChanged?.connect((_, status) => ENDINGS.includes(status) && mark());
  kernel?.disposed?.connect(mark);
}
